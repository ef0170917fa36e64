/* preact
The MIT License (MIT)

Copyright (c) 2015-present Jason Miller

Permission is hereby granted, free of charge, to any person obtaining a copy
of this software and associated documentation files (the "Software"), to deal
in the Software without restriction, including without limitation the rights
to use, copy, modify, merge, publish, distribute, sublicense, and/or sell
copies of the Software, and to permit persons to whom the Software is
furnished to do so, subject to the following conditions:

The above copyright notice and this permission notice shall be included in all
copies or substantial portions of the Software.

THE SOFTWARE IS PROVIDED "AS IS", WITHOUT WARRANTY OF ANY KIND, EXPRESS OR
IMPLIED, INCLUDING BUT NOT LIMITED TO THE WARRANTIES OF MERCHANTABILITY,
FITNESS FOR A PARTICULAR PURPOSE AND NONINFRINGEMENT. IN NO EVENT SHALL THE
AUTHORS OR COPYRIGHT HOLDERS BE LIABLE FOR ANY CLAIM, DAMAGES OR OTHER
LIABILITY, WHETHER IN AN ACTION OF CONTRACT, TORT OR OTHERWISE, ARISING FROM,
OUT OF OR IN CONNECTION WITH THE SOFTWARE OR THE USE OR OTHER DEALINGS IN THE
SOFTWARE.
@preact/signals
The MIT License (MIT)

Copyright (c) 2022-present Preact Team

Permission is hereby granted, free of charge, to any person obtaining a copy
of this software and associated documentation files (the "Software"), to deal
in the Software without restriction, including without limitation the rights
to use, copy, modify, merge, publish, distribute, sublicense, and/or sell
copies of the Software, and to permit persons to whom the Software is
furnished to do so, subject to the following conditions:

The above copyright notice and this permission notice shall be included in all
copies or substantial portions of the Software.

THE SOFTWARE IS PROVIDED "AS IS", WITHOUT WARRANTY OF ANY KIND, EXPRESS OR
IMPLIED, INCLUDING BUT NOT LIMITED TO THE WARRANTIES OF MERCHANTABILITY,
FITNESS FOR A PARTICULAR PURPOSE AND NONINFRINGEMENT. IN NO EVENT SHALL THE
AUTHORS OR COPYRIGHT HOLDERS BE LIABLE FOR ANY CLAIM, DAMAGES OR OTHER
LIABILITY, WHETHER IN AN ACTION OF CONTRACT, TORT OR OTHERWISE, ARISING FROM,
OUT OF OR IN CONNECTION WITH THE SOFTWARE OR THE USE OR OTHER DEALINGS IN THE
SOFTWARE. */
var O,Xo,Xn,$e,Fn,Kt,Bo,Wt,Uo,Bn,In,Ho,Et=Symbol.for("pv"),Vt={},Gt=[],Yi=/^m(i|n|o|s|text|space)$/,qo=Array.isArray,Un=Gt.slice,qe=Object.assign;function He(e){e&&e.parentNode&&e.remove()}function jo(e,t,n){
var r,a,i,s={},l=arguments.length;for(i in t)i=="key"?r=t[i]:i=="ref"&&typeof e!="function"?a=t[i]:s[i]=t[i];return l>2&&(s.children=l>3?Un.call(arguments,2):n),xt(e,s,r,a,null)}function xt(e,t,n,r,a){var i={type:e,props:t,key:n,ref:r,__k:null,__:null,__b:0,__e:null,__c:null,constructor:Et,__v:a||++Xo,__i:-1,__u:0};return!a&&O.vnode&&O.vnode(i),i}function w(e){return e.children}function tt(e,t){this.props=e,this.context=t,this.__g=0}function je(e,t){if(t!=null){for(var n;t<e.__k.length;t++)if((n=e.__k[t])&&n.__e)return n.__e;if(typeof e.type!=
"function"||e.props.__P)return null}return e.__&&je(e.__,e.__i+1)}function Jn(e){(8&e.__g||(e.__g|=8,$e.push(e),Kt++))&&Fn==O.debounceRendering||((Fn=O.debounceRendering)||queueMicrotask)(Wo)}function Wo(){
try{for(var e,t,n,r,a,i,s,l=1;$e.length;)if(O.__k&&O.__k(),$e.length>l&&$e.sort(Bo),e=$e.shift(),l=$e.length,e&&8&e.__g&&(a=e.__P)&&(r=(t=e.__v).__e,i=[],s=[],(n=qe({constructor:Et},t)).__v=t.__v+1,O.
vnode&&O.vnode(n),Hn(a,n,t,e.__n,a.namespaceURI,32&t.__u?[r]:null,i,r||je(t),32&t.__u,s),n.__v=t.__v,n.__.__k[n.__i]=n,Go(i,n,s),t.__=t.__e=null,n.__e!=r))for(;(n=n.__)&&n.__c&&!n.props.__P;)n.__e=null,
n.__k.some(function(u){return u&&(n.__e=u.__e)})}finally{(Kt=$e.length)&&(Fn||queueMicrotask)(Wo)}}function zo(e,t,n,r,a,i,s,l,u,p,c){var d,f,m,g,v,S,y,b=r.__k||Gt;for(qo(t)||(t=[t]),u=Zi(n,t,b,u,S=t.
length),d=0;d<S;d++)(m=n.__k[d])!=null&&(f=~m.__i&&b[m.__i]||Vt,m.__i=d,y=Hn(e,m,f,a,i,s,l,u,p,c),g=m.__e,(f.ref!=m.ref||8&f.__u)&&(f.ref&&qn(f.ref,null,m,f),m.ref&&c.push(m.ref,m.__c||g,m)),v=v||g,!(4&
m.__u)||m.__v&&u&&u==f.__e&&typeof m.type=="function"?typeof m.type=="function"&&y!==void 0?u=y:g&&(u=g.nextSibling):u=Ko(m,u,e,!f.__v),f.__&&(f.__=f.__e=null),m.__u&=-21);return n.__e=v,u}function Zi(e,t,n,r,a){
var i,s,l,u,p,c,d,f,m,g=n.length,v=g,S=0,y=0,b=e.__k=Array(a);for(i=0;i<a;i++)(s=t[i])!=null&&typeof s!="boolean"&&typeof s!="function"?(typeof s!="object"||s.constructor===String?s=b[i]=xt(null,s):qo(
s)?s=b[i]=xt(w,{children:s}):s.constructor===Et&&s.__b?s=b[i]=xt(s.type,s.props,s.key,s.ref,s.__v):b[i]=s,u=i+S,s.__=e,s.__b=e.__b+1,l=null,~(p=s.__i=Qi(s,n,u,v))&&(v--,(l=n[p])&&(l.__u|=2)),l&&l.__v?
(s.__u|=16,p==u-1?S--:p==u+1?S++:p!=u&&(p>u?S--:S++,y=1)):(~p||(a>g?S--:a<g&&S++),typeof s.type!="function"&&(s.__u|=4))):b[i]=null;if(y){for(c=[],d=[],i=0;i<a;i++)if((s=b[i])&&16&s.__u){for(S=0,f=c.length;S<
f;)c[m=S+f>>1]<s.__i?S=m+1:f=m;c[S]=s.__i,d[i]=S+1}for(S=c.length;i--;)d[i]&&(d[i]==S?S--:b[i].__u|=4)}if(v)for(i=0;i<g;i++)!(l=n[i])||2&l.__u||(l.__e==r&&(r=je(l)),jn(l,l));return r}function Ko(e,t,n,r){
var a,i,s,l,u;if(typeof e.type=="function"){if(e.props.__P)return t;if(a=e.__k)for(i=0;i<a.length;i++)(s=a[i])&&(s.__=e,t=Ko(s,t,n,!1));return t}for(t&&!t.parentNode&&(t=je(e))&&!t.parentNode&&(t=null),
l=e.__e,u=t;u&&u.nodeType==8;)u=u.nextSibling;for(l!=u&&(!r&&n.moveBefore&&l.parentNode?n.moveBefore(l,t):n.insertBefore(l,t||null)),t=l;(t=t&&t.nextSibling)&&t.nodeType==8&&!t.data.startsWith("$s");)
;return t}function Qi(e,t,n,r){var a,i=e.key,s=e.type,l=t[n],u=l&&!(2&l.__u);if(l===null&&i==null||u&&i==l.key&&s==l.type)return n;if(r>(u?1:0)){for(a=n-1;a>=0;a--)if((l=t[a])&&!(2&l.__u)&&i==l.key&&s==l.type)return a;
for(a=n+1;a<t.length;a++)if((l=t[a])&&!(2&l.__u)&&i==l.key&&s==l.type)return a}return-1}function Jo(e,t,n){n==null&&(n=""),t[0]=="-"?e.setProperty(t,n):e[t]=n}function jt(e,t,n,r,a){var i,s;if(t=="sty\
le")if(typeof n=="string")e.style.cssText=n;else{if(typeof r=="string"&&(e.style.cssText=r=""),r)for(t in r)n&&t in n||Jo(e.style,t);if(n)for(t in n)r&&n[t]===r[t]||Jo(e.style,t,n[t])}else if(t[0]=="o"&&
t[1]=="n")typeof n!="function"&&(n=null),(e.__e||(e.__e={}))[t]=n,n&&typeof r=="function"||(s=In[t]||(In[t]=ea(t)),(e.__a||(e.__a={}))[t]=Bn,i=t!=(t=t.replace(Uo,"$1")),(t=t.slice(2))[0]<"a"&&(t=t.toLowerCase()),
n?e.addEventListener(t,s,i):e.removeEventListener(t,s,i));else{if(a=="http://www.w3.org/2000/svg")t=t.replace(/xlink(H|:h)/,"h").replace(/sName$/,"s");else if(t!="width"&&t!="height"&&t!="href"&&t!="l\
ist"&&t!="form"&&t!="tabIndex"&&t!="download"&&t!="rowSpan"&&t!="colSpan"&&t!="role"&&t!="popover"&&t in e)try{return void(e[t]=n??"")}catch{}if(typeof n=="function")return;n==null||n===!1&&t[4]!="-"?
e.removeAttribute(t):e.setAttribute(t,t=="popover"&&n==1?"":n)}}function ea(e){return function(t){var n=this.__e;if(n){if(n=n[e],t[Wt]==null)t[Wt]=Bn++;else if(t[Wt]<this.__a[e])return;return n(O.event?
O.event(t):t)}}}function Hn(e,t,n,r,a,i,s,l,u,p){var c,d,f,m,g,v,S,y,b,x,A,Q,N,V,Ee,Fo,Re,Ue,ke=t.type;if(t.constructor!==Et)return null;128&n.__u&&(u=32&n.__u,c=n.__c.__z)&&(t.__u|=u,d=i=[],c.nodeType==
8?l=zt(c,i):i.push(c),l=i[0]||l),(c=O.__b)&&c(t);e:if(typeof ke=="function"){f=s.length;try{if(y=t.props,b=(c=ke.prototype)&&c.render,x=(c=ke.contextType)&&r[c.__c],A=c?x?x.props.value:c.__:r,(m=n.__c)?
(t.__c=m,2&m.__g&&(m.__g|=1)):(b?t.__c=m=new ke(y,A):(t.__c=m=new tt(y,A),m.constructor=ke,m.render=na),x&&x.sub(m),m.state||(m.state={}),m.__n=r,m.__g|=8,m.__h=[],m.__k=[]),b&&(m.__s||(m.__s=m.state),
ke.getDerivedStateFromProps&&(m.__s==m.state&&(m.__s=qe({},m.__s)),qe(m.__s,ke.getDerivedStateFromProps(y,m.__s)))),g=m.props,v=m.state,m.__v=t,n.__c){if(y!==g&&b&&!ke.getDerivedStateFromProps&&m.componentWillReceiveProps&&
m.componentWillReceiveProps(y,A),t.__v==n.__v&&!(8&m.__g)||!(4&m.__g)&&m.shouldComponentUpdate&&m.shouldComponentUpdate(y,m.__s,A)===!1){t.__v!=n.__v&&(m.props=y,m.state=m.__s,m.__g&=-9),t.__e=n.__e,t.
__k=n.__k,t.__k.some(function(he){he&&(he.__=t)}),Gt.push.apply(m.__h,m.__k),m.__k=[],m.__h.length&&s.push(m),l=je(n);break e}m.componentWillUpdate&&m.componentWillUpdate(y,m.__s,A),b&&m.componentDidUpdate&&
m.__h.push(function(){m.componentDidUpdate(g,v,S)})}else b&&!ke.getDerivedStateFromProps&&m.componentWillMount&&m.componentWillMount(),b&&m.componentDidMount&&m.__h.push(m.componentDidMount);m.context=
A,m.props=y,m.__P=e,m.__g&=-5,Q=O.__r,N=b?1:25;do m.__g&=-9,Q&&Q(t),c=m.render(m.props,m.state=m.__s,m.context);while(8&m.__g&&--N);b&&(Gt.push.apply(m.__h,m.__k),m.__k=[]),m.state=m.__s,m.getChildContext&&
(r=qe({},r,m.getChildContext())),b&&n.__c&&m.getSnapshotBeforeUpdate&&(S=m.getSnapshotBeforeUpdate(g,v)),V=c&&c.type===w&&c.key==null?c.props.children:c,y.__P&&(c=l,a=(e=y.__P).namespaceURI,u=i=null,n.
props&&n.props.__P!=e&&(n.__k.some(function(he){he&&jn(he,he)}),n.__k=null),l=n.__k&&je(n,0)),l=zo(e,V,t,n,r,a,i,s,l,u,p),y.__P&&(t.__e=null,l=c),t.__u&=-161,d&&d.some(He),m.__h.length&&s.push(m),1&m.
__g&&(m.__g&=-4)}catch(he){if(s.length=f,t.__v=null,u||i)if(he&&he.then){if(t.__u|=128|u,i){for(~(Re=i.indexOf(l||void 0))||(Re=i.length);(Ue=i[Re-1])&&Ue.nodeType==8;)Re--;for(;Re<i.length;Re++)if(Ue=
i[Re])if(i[Re]=null,Ee){if(Ue==Fo)break}else{if(Ue.nodeType!=8)break;Ue.data.startsWith("$s")&&(Fo=zt(Ee=Ue))}}if(!Ee){for(;l&&l.nodeType==8&&l.nextSibling;)l=l.nextSibling;Ee=l}(c=zt(Ee=t.__c.__z||(t.
__c.__z=Ee)))?(t.__e=Ee,l=c):t.__e=l,l=l&&l.nextSibling}else i&&i.some(He);else t.__e=n.__e;t.__k||(t.__k=n.__k||[]),t.__k.some(function(Io){Io&&(Io.__=t)}),he&&he.then||Vo(t),(c=n.__c)&&c.__v!=t&&((t.
__c=c).__v=t),O.__e(he,t,n)}}else l=t.__e=ta(n.__e,t,n,r,a,i,s,u,p,e);return(c=O.diffed)&&c(t),l}function zt(e,t){if(e&&e.nodeType==8&&e.data.startsWith("$s"))for(var n=1;e=e.nextSibling;){if(e.nodeType==
8){if(e.data.startsWith("$s"))n++;else if(e.data.startsWith("/$s")&&!--n)return e}t&&t.push(e)}}function Vo(e){e&&(e.__c&&(e.__c.__g|=4),e.__k&&e.__k.some(Vo))}function Go(e,t,n){for(var r=0;r<n.length;)
qn(n[r++],n[r++],n[r++]);O.__c&&O.__c(t,e),e.some(function(a){try{e=a.__h,a.__h=[],e.some(function(i){i.call(a)})}catch(i){O.__e(i,a.__v)}})}function ta(e,t,n,r,a,i,s,l,u,p){var c,d,f,m,g,v,S,y,b=n.props||
Vt,x=t.props,A=t.type;if(A=="svg"?a="http://www.w3.org/2000/svg":A=="math"?a="http://www.w3.org/1998/Math/MathML":a||(a="http://www.w3.org/1999/xhtml"),i){for(c=0;c<i.length;c++)if((g=i[c])&&(A?g.localName==
A:g.nodeType==3)){e=g,i[c]=null;break}}if(!e){if(y=p.ownerDocument||document,!A)return y.createTextNode(x);e=y.createElementNS(a,A,x.is?x:p),l&&(O.__m&&O.__m(t,i),l=!1),i=null}if(A){if(p=A=="template"&&
e.content||e,i=A=="textarea"&&x.defaultValue!=null?null:i&&Un.call(p.childNodes),!l&&i)for(b={},c=0;c<e.attributes.length;c++)b[(g=e.attributes[c]).name]=g.value;for(c in b)g=b[c],c=="dangerouslySetIn\
nerHTML"?f=g:c=="children"||c in x||c=="value"&&"defaultValue"in x||c=="checked"&&"defaultChecked"in x||jt(e,c,null,g,a);for(c in x)g=x[c],c=="children"?m=g:c=="dangerouslySetInnerHTML"?d=g:c=="value"?
v=g:c=="checked"?S=g:l&&typeof g!="function"||b[c]===g||jt(e,c,g,b[c],a);d?(l||f&&(d.__html==f.__html||d.__html==e.innerHTML)||(e.innerHTML=d.__html),t.__k=[]):(f&&(e.textContent=""),(A=="foreignObjec\
t"||a=="http://www.w3.org/1998/Math/MathML"&&Yi.test(A))&&(a="http://www.w3.org/1999/xhtml"),zo(p,m,t,n,r,a,i,s,i?i[0]:n.__k&&je(n,0),l,u),i&&i.some(He)),l&&A!="textarea"||(c="value",A=="progress"&&v==
null?e.removeAttribute(c):v==null||v===e[c]&&(A!="progress"||v)||jt(e,c,v,b[c],a),c="checked",S!=null&&S!=e[c]&&jt(e,c,S,b[c],a))}else b===x||l&&e.data==x||(e.data=x);return e}function qn(e,t,n,r){try{
typeof e=="function"?t?t.__x=e(t)||1:r&&(r=r.__c||r.__e)&&(t=r.__x)&&(r.__x=null,typeof t=="function"?t():e(null)):e.current=t}catch(a){O.__e(a,n)}}function jn(e,t,n){var r,a,i,s;if(O.unmount&&O.unmount(
e),!(r=e.ref)||r.current&&r.current!=e.__e||qn(r,null,t,e),r=e.__c){if(r.componentWillUnmount)try{r.componentWillUnmount()}catch(l){O.__e(l,t)}r.__P=r.__n=null}if(r=e.__k)for(s=0;s<r.length;s++)r[s]&&
jn(r[s],t,typeof e.type!="function"||n&&!e.props.__P);n||((r=e.__c)&&(r=r.__z)&&(a=zt(r,i=[]))&&(r==e.__e&&i.some(He),He(a),He(r)),He(e.__e)),e.__e=e.__c=e.__=null}function na(e,t,n){return this.constructor(
e,n)}function Yo(e,t){var n,r,a,i;O.__&&O.__(e,t),t.nodeType==9&&(t=t.documentElement),r=(n=e&&32&e.__u)?null:t.__k,t.__k=xt(w,{children:[e]}),a=[],i=[],Hn(t,t.__k,r||Vt,Vt,t.namespaceURI,r?null:t.firstChild?
Un.call(t.childNodes):null,a,r?r.__e:t.firstChild,n,i),Go(a,t.__k,i),t.__k.props.children=null}function Zo(e){function t(n){var r,a;return this.getChildContext||(r=new Set,(a={})[t.__c]=this,this.getChildContext=function(){return a},this.shouldComponentUpdate=function(i){this.props.value!=i.value&&
r.forEach(function(s){s.__g|=4,Jn(s)})},this.sub=function(i){r.add(i);var s=i.componentWillUnmount;i.componentWillUnmount=function(){r.delete(i),s&&s.call(i)}}),n.children}return t.__c="__cC"+Ho++,t.__=
e,t.Provider=(t.Consumer=function(n,r){return n.children(r)}).contextType=t,t}O={__e:function(e,t,n,r){for(var a,i,s;t=t.__;)if((a=t.__c)&&(t=a.__v)&&!(1&a.__g)){a.__g|=4;try{if((s=(i=a.constructor)&&i.getDerivedStateFromError)&&a.setState(i.getDerivedStateFromError(e)),a.componentDidCatch&&
(a.componentDidCatch(e,r||{}),s=1),s&&8&a.__g)return void(a.__g|=2)}catch(l){e=l}}throw Kt=0,e}},Xo=0,Xn=function(e){return e!=null&&e.constructor===Et},tt.prototype.setState=function(e,t){var n=this.
__s;n&&n!=this.state||(n=this.__s=qe({},this.state)),typeof e=="function"&&(e=e(qe({},n),this.props)),e&&(qe(n,e),this.__v&&(t&&this.__k.push(t),Jn(this)))},tt.prototype.forceUpdate=function(e){this.__v&&
(this.__g|=4,e&&this.__h.push(e),Jn(this))},tt.prototype.render=w,$e=[],Kt=0,Bo=function(e,t){return e.__v.__b-t.__v.__b},Wt=Symbol(),Uo=/(PointerCapture)$|Capture$/i,Bn=0,In={},Ho=0;var ar,z,Qo,Wn=Object.is,Yt=0,sr=[],Zt=[],W=O,er=W.__r,tr=W.diffed,nr=W.__c,or=W.unmount;function We(e){var t=ar++;W.__h&&W.__h(z,t,Yt||e),Yt=0;var n=z.__H||(z.__H={__:[],__h:[]});return n.__[t]||(n.__[t]=
{})}function _(e){return Yt=1,oa(pr,e)}function oa(e,t,n){var r,a=We(2);return a.t=e,a.__c||(a.__=[n?n(t):pr(void 0,t),function(i){var s=(a.__N||a.__)[0],l=a.t(s,i);Wn(s,l)||(a.__N=[l,a.__[1]],a.__c.setState(
{}))}],a.__c=z,z.__f||(z.__f=!0,z.shouldComponentUpdate=(r=z.shouldComponentUpdate,function(i,s,l){var u=this.__H;if(!u)return!0;var p=!1,c=this.props!=i;if(u.__.some(function(f){f.__N&&(p=!0,Wn(f.__[0],
f.__N[0])||(c=!0))}),r){var d=r.call(this,i,s,l);return p?d||c:d}return!p||c}))),a.__}function q(e,t){var n=We(3);!W.__s&&Kn(n.__H,t)&&(n.__P=!0,n.__=e,n.u=t,z.__H.__h.push(n))}function Me(e,t){var n=We(
4);!W.__s&&Kn(n.__H,t)&&(n.__P=!1,n.__=e,n.u=t,z.__h.push(n))}function K(e){return Yt=5,se(function(){return{current:e}},[])}function se(e,t){var n=We(7);return Kn(n.__H,t)&&(n.__=e(),n.__H=t),n.__}function lr(e){var t=z.context[e.__c],n=We(9);return n.c=e,t?(n.__==null&&(n.__=!0,t.sub(z)),t.props.value):e.__}function ur(e){var t=We(10),n=_();return t.__=e,z.componentDidCatch||(z.componentDidCatch=function(r,a){t.__&&t.__(r,a),n[1](r)}),[n[0],function(){return n[1]()}]}function Qt(){for(var e=We(11),t=z.__v;!e.
__;){var n=t.__c||t,r=n.__m||!t.__&&(n.__m=["P0",0]);r&&(e.__=r[0]+"-"+r[1]++),t=t.__}return e.__}function cr(e){for(var t,n=[],r=function(){try{kt(t)}catch(a){e?W.__e(a,{__:(t=t.__P)&&t.__v}):(t.__c=
function(){throw a},n.push(t))}};t=Zt.shift();)r();Zt=n}function ra(){var e;do for(cr(1);e=sr.shift();){var t=e.__H;if(e.__P&&t)try{t.__h.some(kt),t.__h.some(zn),t.__h=[]}catch(n){t.__h=[],W.__e(n,e.__v)}}while(Zt.
length)}W.__k=cr,W.__r=function(e){er&&er(e);var t=e.__c,n=t.__H;n&&(z==t?t.__h=[]:(n.__h.some(kt),n.__h.some(zn)),n.__h=[],n.__.some(function(r){r.__N&&(r.__=r.__N),r.u=r.__N=void 0})),z=t,ar=0},W.diffed=
function(e){tr&&tr(e);var t=e.__c;t&&t.__H&&(t.__H.__h.length&&ir(sr.push(t)),t.__H.__.some(function(n){n.u&&(n.__H=n.u)})),z=null},W.__c=function(e,t){t.some(function(n){try{n.__h.some(kt),n.__h=n.__h.
filter(function(r){return!r.__||zn(r)})}catch(r){n.__h=[function(){throw r}]}}),nr&&nr(e,t)},W.unmount=function(e){or&&or(e);var t,n,r=e.__c;r&&r.__H&&(r.__H.__.some(function(a){try{if(a.__P&&a.__c){if(n===
void 0){for(n=e.__;n&&(!n.__c||!n.__c.__P);)n=n.__;n=n&&n.__c}a.__P=n,ir(Zt.push(a))}else kt(a)}catch(i){t=i}}),r.__H=void 0,t&&W.__e(t,r.__v))};var rr=typeof requestAnimationFrame=="function";function ia(e){
var t=function(){clearTimeout(n),rr&&cancelAnimationFrame(r),setTimeout(e)},n=setTimeout(t,35),r=rr&&requestAnimationFrame(t)}function ir(e){e!=1&&Qo==W.requestAnimationFrame||((Qo=W.requestAnimationFrame)||
ia)(ra)}function kt(e){var t=e.__c;typeof t=="function"&&(e.__c=void 0,t())}function zn(e){e.__c=e.__()}function Kn(e,t){return!e||e.length!=t.length||t.some(function(n,r){return!Wn(n,e[r])})}function pr(e,t){
return typeof t=="function"?t(e):t}var aa=Symbol.for("preact-signals");function on(){if(Oe>1)Oe--;else{var e,t=!1;for((function(){var a=tn;for(tn=void 0;a!==void 0;){var i=a.S;if(i.v===a.v)for(var s=i.t;s!==void 0;s=s.x)s.i===a.i&&(s.i=
i.i);a=a.o}})();Tt!==void 0;){var n=Tt;for(Tt=void 0,en++;n!==void 0;){var r=n.u;if(n.u=void 0,n.f&=-3,!(8&n.f)&&fr(n))try{n.c()}catch(a){t||(e=a,t=!0)}n=r}}if(en=0,Oe--,t)throw e}}function Gn(e){if(Oe>
0)return e();Vn=++sa,Oe++;try{return e()}finally{on()}}var Ot,J=void 0;function ze(e){var t=J,n=Ot;J=void 0,Ot=void 0;try{return e()}finally{J=t,Ot=n}}var Tt=void 0,Oe=0,en=0,sa=0,Vn=0,tn=void 0,nn=0;
function mr(e){if(J!==void 0){var t=e.n;if(t===void 0||t.t!==J)return t={i:0,S:e,p:J.s,n:void 0,t:J,e:void 0,x:void 0,r:t},J.s!==void 0&&(J.s.n=t),J.s=t,e.n=t,32&J.f&&e.S(t),t;if(t.i===-1)return t.i=0,
t.n!==void 0&&(t.n.p=t.p,t.p!==void 0&&(t.p.n=t.n),t.p=J.s,t.n=void 0,J.s.n=t,J.s=t),t}}function j(e,t){this.v=e,this.i=0,this.n=void 0,this.t=void 0,this.l=0,this.W=t?.watched,this.Z=t?.unwatched,this.
name=t?.name}j.prototype.brand=aa;j.prototype.h=function(){return!0};j.prototype.S=function(e){var t=this,n=this.t;n!==e&&e.e===void 0&&(e.x=n,this.t=e,n!==void 0?n.e=e:ze(function(){var r;(r=t.W)==null||
r.call(t)}))};j.prototype.U=function(e){var t=this;if(this.t!==void 0){var n=e.e,r=e.x;n!==void 0&&(n.x=r,e.e=void 0),r!==void 0&&(r.e=n,e.x=void 0),e===this.t&&(this.t=r,r===void 0&&ze(function(){var a;
(a=t.Z)==null||a.call(t)}))}};j.prototype.subscribe=function(e){var t=this;return Ve(function(){var n=t.value;ze(function(){return e(n)})},{name:"sub"})};j.prototype.valueOf=function(){return this.value};
j.prototype.toString=function(){return this.value+""};j.prototype.toJSON=function(){return this.value};j.prototype.peek=function(){var e=this;return ze(function(){return e.value})};Object.defineProperty(
j.prototype,"value",{get:function(){var e=mr(this);return e!==void 0&&(e.i=this.i),this.v},set:function(e){if(e!==this.v){if(en>100)throw new Error("Cycle detected");(function(n){Oe!==0&&en===0&&n.l!==
Vn&&(n.l=Vn,tn={S:n,v:n.v,i:n.i,o:tn})})(this),this.v=e,this.i++,nn++,Oe++;try{for(var t=this.t;t!==void 0;t=t.x)t.t.N()}finally{on()}}}});function L(e,t){return new j(e,t)}function fr(e){for(var t=e.
s;t!==void 0;t=t.n)if(t.S.i!==t.i||!t.S.h()||t.S.i!==t.i)return!0;return!1}function dr(e){for(var t=e.s;t!==void 0;t=t.n){var n=t.S.n;if(n!==void 0&&(t.r=n),t.S.n=t,t.i=-1,t.n===void 0){e.s=t;break}}}
function hr(e){for(var t=e.s,n=void 0;t!==void 0;){var r=t.p;t.i===-1?(t.S.U(t),r!==void 0&&(r.n=t.n),t.n!==void 0&&(t.n.p=r)):n=t,t.S.n=t.r,t.r!==void 0&&(t.r=void 0),t=r}e.s=n}function Ke(e,t){j.call(
this,void 0,t),this.x=e,this.s=void 0,this.g=nn-1,this.f=4}Ke.prototype=new j;Ke.prototype.h=function(){if(this.f&=-3,1&this.f)return!1;if((36&this.f)==32||(this.f&=-5,this.g===nn))return!0;if(this.g=
nn,this.f|=1,this.i>0&&!fr(this))return this.f&=-2,!0;var e=J;try{dr(this),J=this;var t=this.x();(16&this.f||this.v!==t||this.i===0)&&(this.v=t,this.f&=-17,this.i++)}catch(n){this.v=n,this.f|=16,this.
i++}return J=e,hr(this),this.f&=-2,!0};Ke.prototype.S=function(e){if(this.t===void 0){this.f|=36;for(var t=this.s;t!==void 0;t=t.n)t.S.S(t)}j.prototype.S.call(this,e)};Ke.prototype.U=function(e){if(this.
t!==void 0&&(j.prototype.U.call(this,e),this.t===void 0)){this.f&=-33;for(var t=this.s;t!==void 0;t=t.n)t.S.U(t)}};Ke.prototype.N=function(){if(!(2&this.f)){this.f|=6;for(var e=this.t;e!==void 0;e=e.x)
e.t.N()}};Object.defineProperty(Ke.prototype,"value",{get:function(){if(1&this.f)throw new Error("Cycle detected");var e=mr(this);if(this.h(),e!==void 0&&(e.i=this.i),16&this.f)throw this.v;return this.
v}});function we(e,t){return new Ke(e,t)}function gr(e){var t=e.j;if(e.j=void 0,typeof t=="function"){Oe++;var n=J;J=void 0;try{t()}catch(r){throw e.x=void 0,e.f&=-2,e.f|=8,Yn(e),r}finally{J=n,on()}}}
function Yn(e){for(var t=e.s;t!==void 0;t=t.n)t.S.U(t);e.s=void 0,gr(e)}function la(e){if(J!==this)throw new Error("Out-of-order effect");hr(this),J=e,this.f&=-2;try{8&this.f&&Yn(this)}finally{on()}}function nt(e,t){
this.x=e,this.j=void 0,this.s=void 0,this.u=void 0,this.f=32,this.name=t?.name,Ot&&Ot.push(this)}nt.prototype.c=function(){var e=this.S();try{if(8&this.f||this.x===void 0)return;var t=this.x();typeof t==
"function"&&(this.j=t)}finally{e()}};nt.prototype.S=function(){if(1&this.f)throw new Error("Cycle detected");this.f|=1,this.f&=-9,gr(this),dr(this),Oe++;var e=J;return J=this,la.bind(this,e)};nt.prototype.
N=function(){2&this.f||(this.f|=2,this.u=Tt,Tt=this)};nt.prototype.d=function(){this.x=void 0,this.f|=8,1&this.f||Yn(this)};nt.prototype.dispose=function(){this.d()};function Ve(e,t){var n=new nt(e,t);
try{n.c()}catch(a){throw n.d(),a}var r=n.d.bind(n);return r[Symbol.dispose]=r,r}var vr,an,rn,ca=typeof window<"u"&&!!window.__PREACT_SIGNALS_DEVTOOLS__;var yr=[];Ve(function(){vr=this.N})();function Ge(e,t){O[e]=t.bind(null,O[e]||function(){})}function Pt(e){if(rn){var t=rn;rn=void 0,t()}rn=e&&e.S()}function _r(e){var t=this,n=e.data,r=ma(n);r.name="\
ReactiveDom",r.value=n;var a=se(function(){for(var l=t,u=t.__v;u=u.__;)if(u.__c){u.__c.__$f|=4;break}var p=we(function(){var m=r.value.value;return m===0?0:m===!0?"":m||""}),c=we(function(){return!Array.
isArray(p.value)&&!Xn(p.value)}),d=Ve(function(){if(this.N=br,c.value){var m=p.value;l.__v&&l.__v.__e&&l.__v.__e.nodeType===3&&(l.__v.__e.data=m)}}),f=t.__$u.d;return t.__$u.d=function(){d(),f.call(this)},
[c,p]},[]),i=a[0],s=a[1];return i.value?s.peek():s.value}_r.displayName="ReactiveTextNode";Object.defineProperties(j.prototype,{constructor:{configurable:!0,value:jo(w,null).constructor},type:{configurable:!0,
value:_r},props:{configurable:!0,get:function(){var e=this;return{data:{get value(){return e.value}}}}},__b:{configurable:!0,value:1}});Ge("__b",function(e,t){if(Pt(),an=void 0,typeof t.type=="string"){
var n,r=t.props;for(var a in r)if(a!=="children"){var i=r[a];i instanceof j&&(n||(t.__np=n={}),n[a]=i,r[a]=i.peek())}}e(t)});Ge("__r",function(e,t){if(e(t),t.type!==w){Pt();var n,r=t.__c;r&&(r.__$f&=-2,
(n=r.__$u)===void 0&&(r.__$u=n=(function(a,i){var s;return Ve(function(){s=this},{name:i}),s.c=a,s})((function(a){return function(){var i;ca&&((i=this.y)==null||i.call(this)),a.__$f|=1,a.setState({})}})(
r),typeof t.type=="function"?t.type.displayName||t.type.name:""))),an=r,Pt(n)}});Ge("__e",function(e,t,n,r){Pt(),an=void 0,e(t,n,r)});Ge("diffed",function(e,t){Pt(),an=void 0;var n;if(typeof t.type=="\
string"&&(n=t.__e)){var r=t.__np,a=t.props,i=n.U;if(i)for(var s in i){var l=i[s];l===void 0||r&&s in r||(l.d(),i[s]=void 0)}if(r){i||(i={},n.U=i);for(var u in r){var p=i[u],c=r[u];p===void 0?(p=pa(n,u,
c,a),i[u]=p):p.o(c,a)}}}e(t)});function pa(e,t,n,r){var a=t in e&&e.ownerSVGElement===void 0,i=L(n);return{o:function(s,l){i.value=s,r=l},d:Ve(function(){this.N=br;var s=i.value.value;r[t]!==s&&(r[t]=
s,a?e[t]=s:s!=null&&(s!==!1||t[4]==="-")?e.setAttribute(t,s):e.removeAttribute(t))})}}Ge("unmount",function(e,t){if(typeof t.type=="string"){var n=t.__e;if(n){var r=n.U;if(r){n.U=void 0;for(var a in r){
var i=r[a];i&&i.d()}}}var s=t.__np;if(s){var l=t.props;for(var u in s)l[u]=s[u]}t.__np=void 0}else{var p=t.__c;if(p){p.__$f|=8;var c=p.__$u;c&&(p.__$u=void 0,c.d());var d=p.__$m;if(d){p.__$m=void 0;for(var f;f=
d.pop();)f[Symbol.dispose]&&f[Symbol.dispose]()}}}e(t)});Ge("__k",function(e){return ze(e)});Ge("__h",function(e,t,n,r){r<3&&(t.__$f|=2),e(t,n,r)});tt.prototype.shouldComponentUpdate=function(e,t){if(this.
__R)return!0;var n=this.__$u,r=n&&n.s!==void 0;for(var a in t)return!0;if(this.__f||typeof this.u=="boolean"&&this.u===!0){var i=2&this.__$f;if(!(r||i||4&this.__$f)||1&this.__$f)return!0}else if(!(r||
4&this.__$f)||3&this.__$f)return!0;for(var s in e)if(s!=="__source"&&e[s]!==this.props[s])return!0;for(var l in this.props)if(!(l in e))return!0;return!1};function ma(e,t){return se(function(){return L(
e,t)},[])}var fa=function(e){queueMicrotask(function(){queueMicrotask(e)})};function da(){Gn(function(){for(var e;e=yr.shift();)vr.call(e)})}function br(){yr.push(this)===1&&(O.requestAnimationFrame||fa)(da)}var F="/v1/channels/{channel}",C=`${F}/layers/{layer}`,I=`${F}/schedule`,ot=`${F}/outputs/{output}`,rt={"If-None-Match":"*"};function h(e,t,n,r,a){let i=t.replace(/\{(\w+)\}/g,(u,p)=>{let c=encodeURIComponent(
n[p]);return p==="path"?c.replaceAll("%2F","/"):c}),s=Object.entries(n.query??{}).filter(([,u])=>u!=null&&u!==""),l=new URLSearchParams(s.map(([u,p])=>[u,String(p)])).toString();return{method:e.toUpperCase(),
path:l?`${i}?${l}`:i,body:r,headers:a}}function _e(e){return new URL(`.${e}`,location.href).href}var At="lamina.token",be=L(sessionStorage.getItem(At)??localStorage.getItem(At)),pe=L(null),Ye=L(null),T=we(()=>pe.value!==null&&pe.value.role!=="viewer"),Lt=we(()=>pe.value?.role==="admin"),Te=we(()=>T.
value&&!pe.value?.channels);function sn(){return be.value?{Authorization:`Bearer ${be.value}`}:{}}function ln(e,t=!1){sessionStorage.removeItem(At),localStorage.removeItem(At),e&&(t?localStorage:sessionStorage).
setItem(At,e),location.reload()}var M=class e extends Error{constructor(n,r,a=[{field:"",detail:r}]){super(r);this.status=n;this.faults=a}status;faults;static from(n){return n instanceof e?n:new e(0,"The server does not answer.")}static read(n,r){
try{let{detail:a,field:i,errors:s}=JSON.parse(r);if(a)return new e(n,a,s?.length?s:[{field:i??"",detail:a}])}catch{}return new e(n,`The server answered with status ${n}.`)}};async function ge({method:e,
path:t,body:n,headers:r},a){let i=n!==void 0&&!(n instanceof File),s=await fetch(_e(t),{method:e,body:i?JSON.stringify(n):n,headers:{...sn(),...i&&{"Content-Type":"application/json"},...r},cache:"no-s\
tore",...a});if(!s.ok)throw M.read(s.status,await s.text());return s}async function H(e,t){let n=await(await ge(e,{signal:t})).text();return n?JSON.parse(n):void 0}async function it(e,t,n){let r=[];for(let a=e.
path;a;){let i=await ge({...e,path:a},{signal:t});r=r.concat(await i.json()),a=/<([^>]+)>;\s*rel="next"/.exec(i.headers.get("Link")??"")?.[1],n?.(r)}return r}function Pe(e){return new Promise(t=>setTimeout(
t,e))}async function Sr(e,t){let r=(await ge(h("get","/v1/events",{query:{meters:!0}}),{signal:e})).body.pipeThrough(new TextDecoderStream).getReader(),a="";for(let i=await r.read();!i.done;i=await r.read()){
let s=(a+i.value).split(`
`);a=s.pop()??"";for(let l of s)l.startsWith("data:")&&t(JSON.parse(l.slice(5)))}}var wr=1e3,ha=5e3,ga=30,me=L(null),re=L(null),Qn=L(0);function eo(e){let t=new Map;return n=>t.get(n)??t.set(n,L(e)).get(n)}var Rt=eo(null),to=eo(0),$t=eo(0),va=Symbol(),un=new Set,Zn=[],Cr=()=>{},cn=new AbortController;
function De(e=va){return un.add(e),Cr(),new Promise(t=>Zn.push(t))}async function ya(e){let t=AbortSignal.timeout(ha),n=i=>({...i,readAt:performance.now()}),[r]=e;if(e.length===1&&typeof r=="string"&&
me.value?.some(({name:i})=>i===r)){let i=await H(h("get",F,{channel:r}),t).catch(()=>null);if(i){me.value=me.value.map(s=>s.name===r?n(i):s);return}}(!pe.value||re.value)&&(pe.value=await H(h("get","/\
v1/me",{}),t));let a=await H(h("get","/v1/channels",{}),t);me.value=a.map(n).sort((i,s)=>i.name.localeCompare(s.name,"en",{numeric:!0}))}async function _a(){for(;;){un.size===0&&await new Promise(n=>Cr=
n);let[e,t]=[[...un],Zn];un.clear(),Zn=[];try{await ya(e),re.value=Ye.value=null}catch(n){cn.abort(),M.from(n).status!==401?re.value??=new Date:Ye.value=be.value?"The server no longer accepts this tok\
en.":""}t.forEach(n=>n()),await Pe(ga)}}function ba(e){e.type==="state"?(Qn.value++,De(),H(h("get","/v1/me",{})).then(t=>pe.value=t,M.from)):e.type==="meters"?Rt(e.channel).value=e.resource:(e.type.startsWith(
"schedule_")&&to(e.channel).value++,e.type==="as_run"&&$t(e.channel).value++,De(e.channel))}function xr(){return!document.hidden&&Ye.value===null}async function Sa(){for(;;await Pe(wr/2))!xr()||re.value||
(cn=new AbortController,await Sr(cn.signal,ba).catch(M.from),De())}function Er(){De(),_a(),Sa(),setInterval(()=>xr()&&void De(),wr),document.addEventListener("visibilitychange",()=>document.hidden?cn.
abort():void De())}var Ae=L(null);async function kr(){for(;!Ae.value;)try{Ae.value=await H(h("get","/openapi.json",{}))}catch{await Pe(1e3)}}function ee(e){return{$ref:`#/components/schemas/${e}`}}function no(e){return e.
slice(e.lastIndexOf("/")+1)}function te({$ref:e,...t}){let n=t.oneOf?.filter(({type:l})=>l!=="null"),r=[t.type??[]].flat(),a=r.includes("null")||n?.length!==t.oneOf?.length,i=e?Ae.value?.components.schemas[no(
e)]:n?.length===1?n[0]:void 0;if(!i)return{...t,nullable:a,type:r.find(l=>l!=="null")};let s=te(i);return{...s,...t,type:s.type,oneOf:s.oneOf,nullable:a||s.nullable}}function le(e,t){let{properties:n,
...r}=te(e);return{...r,properties:Object.fromEntries(Object.entries(n??{}).filter(([a])=>t(a)))}}var Ze=e=>String(e).padStart(2,"0");function G(e){let t=Math.max(0,Math.round(e)),[n,r]=[Math.floor(t/3600),Math.floor(t/60)%60];return`${n?`${n}:${Ze(r)}`:r}:${Ze(t%60)}`}function fe(e){let t=new Date(
e);return`${Ze(t.getHours())}:${Ze(t.getMinutes())}:${Ze(t.getSeconds())}`}function Ne(e){let t=new Date(e);return`${t.getFullYear()}-${Ze(t.getMonth()+1)}-${Ze(t.getDate())}`}var wa=new Intl.DateTimeFormat(
"en",{month:"short",day:"numeric"});function Mt(e,t){return Ne(e)===Ne(t)?fe(e):`${wa.format(new Date(e))} ${fe(e)}`}function Tr(e,t){let n=Math.min(4,Math.max(0,Math.floor(Math.log10(e)/3)));return`${(e/
1e3**n).toFixed(n>1?1:0)} ${["","k","M","G","T"][n]}${t}`}var Pr=e=>Tr(e,"bit/s"),pn=e=>Tr(e,"B");function at(e){return e===void 0||e<=-70?"\u2212\u221E":e.toFixed(1).replace("-","\u2212")}function ie(e,t){
return`${e.toLocaleString("en")} ${t}${e===1?"":"s"}`}var Or={...Object.fromEntries("url lut hls html fec ts pid pmt id xml json".split(" ").map(e=>[e,e.toUpperCase()])),scte35:"SCTE-35"};function $(e){
return e.split("_").map(n=>Object.hasOwn(Or,n)?Or[n]:n).join(" ").replace(/^./,n=>n.toUpperCase())}function Qe(e){return e.slice(e.lastIndexOf("/")+1)}function ue(e){switch(e?.type){case void 0:return"\
Empty";case"file":return Qe(e.path);case"stream":return e.url;case"html":return e.path?Qe(e.path):e.url??"Page";case"color":return`Color ${e.color}`;case"text":return e.text||$(e.value?.type??"text");case"\
route":return`Channel ${e.channel}${e.layer==null?"":`, layer ${e.layer}`}`;case"playlist":return e.watch?`Folder ${e.watch}`:`Playlist of ${e.items?.length??0}`;default:return $(e.type)}}function st(e){
return"title"in e&&e.title||ue(e)}var mn=L(performance.now());setInterval(()=>document.hidden||re.value||(mn.value=performance.now()),250);function ae(e){return Object.values(e.layers).sort((t,n)=>t.number-n.number)}function ve(e){return(Math.
floor((ae(e).at(-1)?.number??0)/10)+1)*10}function Se(e,t){return e.status.schedule?.layer===t.number}function lt({status:e}){return e.state!=="playing"&&e.state!=="paused"||!e.item}function fn({format:e=""}){
return typeof e=="string"?e:`${e.width}\xD7${e.height} at ${e.rate}`}function Ar({format:e="",aspect:t}){return typeof e!="string"?e.width/e.height:/^(480|576)/.test(e)&&t!=="16:9"?4/3:16/9}function Ca({
format:e=""}){let t=typeof e=="string"?e.replace(/^\d+[pi]/,""):e.rate,[n=1,r=1]=t.split("/").map(Number),a=Number.isInteger(n)?n/r:Math.round(n)/1.001;return typeof e=="string"&&e.includes("i")?a/2:a}
function oo(e){return e.clock==="manual"?0:Math.max(0,mn.value-e.readAt)/1e3}function Dt(e){return Date.parse(e.epoch??"")+e.status.frame/Ca(e)*1e3}function dn(e){return Dt(e)+oo(e)*1e3}function hn({source:e,
status:t}){return e?.type==="playlist"&&e.items?.find(({id:n})=>n===t.item)||e}function ye(e,t){if(Se(e,t)){let r=e.status.schedule?.on_air;return r?r.title||r.source:"Gap in the schedule"}let n=hn(t);
return n?.type==="playlist"?t.status.item??ue(n):n?st(n):ue(n)}function Fe(e,t){let{state:n,position_s:r,duration_s:a}=t.status;if(Se(e,t)){let{remaining_s:d,on_air:f}=e.status.schedule;if(d==null)return null;
let[m,g]=[(f?.duration_s??0)+d,Math.max(0,d-oo(e))];return{from:0,to:m,position:m-g,left:g}}if(r==null||!a)return null;let i=hn(t),s=i?.type==="file"?i:{},[l,u]=[s.in_s??0,s.speed??1],p=Math.min(s.out_s??
1/0,a,l+(s.duration_s??1/0)*u),c=Math.min(p,r+(n==="playing"?oo(e)*u:0));return{from:l,to:p,position:c,left:n==="ended"?0:(p-c)/u}}function Nt(e){let t=ae(e);return t.find(n=>Se(e,n))??t.find(({source:n,
status:r})=>r.duration_s||r.feed||n?.type==="playlist")??t.find(({source:n})=>n)??t[0]}function Lr(){return location.hash.split("/").slice(1).filter(Boolean)}var Ft=L(Lr());addEventListener("hashchange",()=>Ft.value=Lr());function ut(e,t="live"){return`#/channels/${e}/${t}`}function gn(e){return`'${e.replaceAll("'","'\\''")}'`}function Rr({method:e,body:t,headers:n},r,a){let i=["curl","-X",e,gn(r)];a&&i.push("-H",'"Authorization: Bearer $LAMINA_TOKEN"');for(let[s,l]of Object.
entries(n??{}))i.push("-H",gn(`${s}: ${l}`));return t instanceof File?i.push("--data-binary",gn(`@./${t.name}`)):t!==void 0&&i.push("-d",gn(JSON.stringify(t))),i.join(" ")}var ro=L(null),et=L(null);function D(e){e&&(et.value=e.message)}async function X(e){ro.value=e,et.value=null;try{return await H(e),await De(/^\/v1\/channels\/([^/?]+)/.exec(e.path)?.[1]),null}catch(t){
return M.from(t)}}function Ie(e,t){let[n,r]=_({});return q(()=>{let a=new AbortController,{signal:i}=a;return e(i).then(s=>i.aborted||r({value:s}),s=>i.aborted||r(({value:l})=>({value:l,refusal:M.from(
s)}))),()=>a.abort()},[...t,Qn.value]),n}function ct(e){let[t,n]=_(0);return q(()=>{let r=setInterval(()=>document.hidden||n(a=>a+1),e);return()=>clearInterval(r)},[e]),t}function pt(e,t){let[n,r]=_(null),
a=K({next:null,isBusy:!1}).current;async function i(s){if(r({value:s}),a.next=t(s),!a.isBusy){a.isBusy=!0;for(let l;l=a.next;)a.next=null,D(await X(l));a.isBusy=!1,r(null)}}return[n?n.value:e,s=>{i(s)}]}var xa=Symbol.for("pv"),Ea=0;function o(e,t,n,r,a,i){t||(t={});var s,l,u=t;if("ref"in u&&typeof e!="function")for(l in u={},t)l=="ref"?s=t[l]:u[l]=t[l];var p={type:e,props:u,key:n,ref:s,__k:null,__:null,__b:0,__e:null,__c:null,constructor:xa,
__v:--Ea,__i:-1,__u:0};return(a||i)&&(p.__source=a,p.__self=i),O.vnode&&O.vnode(p),p}async function ka(e){if(window.isSecureContext)return navigator.clipboard.writeText(e);let t=r=>{r.clipboardData?.setData("text/plain",e),r.preventDefault()};document.addEventListener("copy",t);let n=document.
execCommand("copy");if(document.removeEventListener("copy",t),!n)throw new Error("not copied")}function mt({text:e,children:t,onCopied:n}){let[r,a]=_(!1);async function i(){try{await ka(await e()),a(!0),
setTimeout(()=>a(!1),1500),n?.()}catch(s){D(s instanceof M?s:new M(0,"The browser did not allow copying."))}}return o("button",{type:"button",class:"quiet copy",onClick:()=>{i()},children:r?"Copied":t})}
function ft({call:e,onCopied:t}){return o(mt,{text:()=>Rr(e(),_e(e().path),be.value!==null),onCopied:t,children:"Copy as curl"})}var Oa=4e3,Ta=400,io=L(null);function E({call:e,children:t,confirm:n,label:r,shortcut:a,onReply:i=D,...s}){let[l,u]=_(null),p=K(!1);if(Me(()=>{if(!l)return;let g=setTimeout(()=>u(null),Oa),v=({key:S})=>{
S==="Escape"&&u(null)};return addEventListener("keydown",v),()=>{clearTimeout(g),removeEventListener("keydown",v)}},[l]),!T.value)return null;let c=()=>typeof e=="function"?e():e,d=l!==null&&l.path===
c().path;async function f(){if(!p.current){if(n&&!d)return u({at:performance.now(),path:c().path});d&&performance.now()-l.at<Ta||(u(null),p.current=!0,i(await X(c())),p.current=!1)}}function m(g){g.preventDefault();
let{left:v,bottom:S}=g.currentTarget.getBoundingClientRect();io.value={call:c(),left:Math.min(v,innerWidth-330),top:Math.min(S+2,innerHeight-80)}}return o("button",{type:"button",class:`${s.class??""}\
 ${d?"armed":""}`,title:[r,n&&"(press twice)",a&&`[${a}]`].filter(Boolean).join(" ")||void 0,"aria-label":d?"Press again to confirm":r,"aria-keyshortcuts":a,"aria-pressed":s.pressed,disabled:s.disabled,
onClick:()=>{f()},onBlur:()=>u(null),onContextMenu:m,children:o("span",{children:t})})}function $r(){let e=K(null),t=io.value;if(q(()=>e.current?.querySelector("button")?.focus(),[t]),!t)return null;let n=()=>{
io.value=null};return o("div",{ref:e,class:"menu",style:{left:`${t.left}px`,top:`${t.top}px`},onFocusOut:n,onKeyDown:({key:r})=>r==="Escape"&&n(),children:[o("code",{class:"clipped",children:[t.call.method,
" ",t.call.path]}),o(ft,{call:()=>t.call,onCopied:n})]})}function P({tone:e,title:t,children:n}){return o("span",{class:`badge ${e}`,title:t??void 0,children:n})}function k({children:e,...t}){return o("span",{class:`clipped ${t.class??""}`,title:e,children:e})}
function R({title:e,children:t}){return o("div",{class:"empty",children:[o("strong",{children:e}),t]})}var Pa=e=>{requestAnimationFrame(()=>e?.scrollIntoView({block:"nearest"}))};function B({children:e,
id:t,isRevealed:n}){return e?o("p",{class:"complaint",role:"alert",id:t,ref:n?Pa:void 0,children:e}):null}function ne({isOn:e,set:t,shortcut:n,children:r,...a}){return o("button",{type:"button",class:a.
class,"aria-pressed":e,"aria-keyshortcuts":n,title:n&&`[${n}]`,onClick:()=>t(!e),children:r})}function dt({href:e,isCurrent:t,shortcut:n,children:r}){return o("a",{class:"tab",href:e,"aria-current":t?
"page":void 0,"aria-keyshortcuts":n,children:r})}function ht({title:e,onClose:t,children:n}){let[r,a]=[K(null),Qt()];return Me(()=>{let i=r.current;return i.showModal(),()=>i.close()},[]),o("dialog",{ref:r,"aria-labelledby":a,onClose:t,children:[o("\
h2",{id:a,children:e}),n]})}function U({dialog:e,children:t,label:n,shortcut:r,...a}){let[i,s]=_(!1);return T.value?o(w,{children:[o("button",{type:"button",class:a.class,"aria-label":n,"aria-keyshort\
cuts":r,title:r&&`[${r}]`,onClick:()=>s(!0),children:t}),i&&e(()=>s(!1))]}):null}var Aa="textarea, input:not([type=range], [type=checkbox])";function Dr(){return[...document.querySelectorAll("[aria-keyshortcuts]")]}function Mr(e){let t=e.target;if(e.ctrlKey||e.metaKey||e.altKey||t.
matches(Aa)||document.querySelector("dialog[open]")||(t.matches("select, [type=range]")&&/^(\S|Home|End)$/.test(e.key)&&e.preventDefault(),e.repeat))return;let n=Dr().find(r=>r.getAttribute("aria-keys\
hortcuts")?.toLowerCase()===e.key.toLowerCase());n&&(e.preventDefault(),n.click())}function Nr(){let[e,t]=_(null);return q(()=>(addEventListener("keydown",Mr),()=>removeEventListener("keydown",Mr)),[]),
o(w,{children:[o("button",{type:"button",class:"quiet","aria-keyshortcuts":"?",onClick:()=>t(Dr()),children:"Keys"}),e&&o(ht,{title:"Keys in this view",onClose:()=>t(null),children:[o("dl",{class:"key\
s",children:e.map(n=>o("div",{children:[o("dt",{children:o("kbd",{children:n.getAttribute("aria-keyshortcuts")})}),o("dd",{children:n.getAttribute("aria-label")??n.textContent})]}))}),o("footer",{children:[
o("span",{class:"dim grow",children:"Right-click a button to copy its request as curl."}),o("button",{type:"button",onClick:()=>t(null),children:"Close"})]})]})]})}function ce(e){return typeof e=="object"&&e!==null&&!Array.isArray(e)}var La=3e3,Ra=6,Y=L({files:[],isWhole:!1}),so=we(()=>new Map(Y.value.files.map(e=>[e.path,e]))),Fr=new AbortController,ao=0;async function It(){Fr.abort();let{signal:e}=Fr=new AbortController;ao=1/0;try{
let t=await it(h("get","/v1/media",{query:{limit:500}}),e,n=>{Y.value.isWhole||(Y.value={files:n,isWhole:!1})});Y.value={files:t,isWhole:!0}}catch(t){if(e.aborted)return;Y.value={...Y.value,error:M.from(
t).message}}ao=performance.now()+Math.max(La,Y.value.files.length*Ra)}function gt(){q(()=>{let e=()=>{!document.hidden&&performance.now()>=ao&&It()};e();let t=setInterval(e,500);return()=>clearInterval(
t)},[])}function Ce(e,t){let n={};for(let r of new Set([...Object.keys(e),...Object.keys(t)])){let[a,i]=[e[r]??null,t[r]??null];JSON.stringify(a)!==JSON.stringify(i)&&(n[r]=ce(a)&&ce(i)&&a.type===i.type?Ce(a,
i):i)}return n}function Ir(e){if(!e.trim())return;let t=Number(e.replace("\u2212","-").replace(/,(?!\d{3}\b)/,"."));return Number.isFinite(t)?t:e}function lo(e){try{return JSON.parse(e)}catch{return e.
trim()?e:void 0}}function oe(e){return typeof e=="number"?String(Number(e.toPrecision(12))):typeof e=="string"?e:e==null?"":JSON.stringify(e)}function vt(e,t){return t===""||e===t||e.startsWith(`${t}.`)||
e.startsWith(`${t}[`)}var $a=["1080p50","1080p25","1080p59.94","1080p29.97","1080i50","1080i59.94","720p50","720p25","2160p50","576i50"],Ma=30,uo=Zo(!1);function yn({id:e,isInvalid:t}){return t?{id:e,"aria-invalid":!0,"ari\
a-describedby":`${e}-fault`}:{id:e}}function yt(e){let{id:t,schema:n,value:r,onChange:a,parse:i,suggest:s,lines:l}=e,[u,p]=_(null),c=lr(uo),d=()=>{c&&u!==null&&a(i(u)),p(null)},f=u??oe(r),m={...yn(e),
value:f,placeholder:oe(n.default),autocomplete:"off",spellcheck:!1,onBlur:({currentTarget:g})=>queueMicrotask(()=>g.isConnected&&d()),onInput:({currentTarget:g})=>{p(g.value),c||a(i(g.value))},onKeyDown:({
key:g})=>{g==="Escape"&&p(null),g==="Enter"&&!l&&d()}};return l?o("textarea",{...m,rows:l}):n.format==="password"?o("input",{...m,type:"password"}):s?o(w,{children:[o("input",{...m,type:"text",list:`${t}\
-list`}),o("datalist",{id:`${t}-list`,children:s(f).map(g=>o("option",{value:g}))})]}):o("input",{...m,type:"text"})}function Da(e){gt();let{files:t}=Y.value;return o(yt,{...e,suggest:r=>t.filter(({path:a})=>a.
toLowerCase().includes(r.toLowerCase())).slice(0,Ma).map(({path:a})=>a)})}function Na(e){let t=oe(e.value??e.schema.default);return o(w,{children:[o("input",{type:"color","aria-label":"Pick",value:/^#[0-9a-f]{6}/i.
exec(t)?.[0]??"#000000",onChange:({currentTarget:n})=>e.onChange(n.value+t.slice(7))}),o(yt,{...e})]})}function vn(e){let{schema:t,value:n,options:r,onChange:a}=e,i=r.indexOf(n??t.default),s=l=>l===!0?
"Yes":l===!1?"No":$(oe(l));return o("select",{...yn(e),value:i,onChange:({currentTarget:l})=>a(r[Number(l.value)]),children:[(t.nullable||i<0)&&o("option",{value:-1,children:t.discriminator&&t.nullable?
"None":"Default"}),r.map((l,u)=>o("option",{value:u,children:s(l)}))]})}function Fa(e){let t=oe(e.value);return o("input",{...yn(e),type:"datetime-local",step:1,defaultValue:t&&`${Ne(t)}T${fe(t)}`,onChange:({
currentTarget:{value:n}})=>e.onChange(n?new Date(n).toISOString():void 0)})}function Jr(e){let{name:t,schema:n,value:r,onChange:a}=e;if(Array.isArray(n.enum))return o(vn,{...e,options:n.enum});if(n.type===
"boolean"&&n.nullable)return o(vn,{...e,options:[!0,!1]});if(n.type==="boolean"){let l=(r??n.default)===!0;return o("input",{...yn(e),type:"checkbox",checked:l,onChange:()=>a(!l)})}if(n.type==="number"||
n.type==="integer")return o(yt,{...e,parse:Ir});if(t==="format"&&n.oneOf)return o(yt,{...e,parse:lo,suggest:()=>$a});if(n.type!=="string")return o(yt,{...e,parse:lo,lines:t==="data"?4:void 0});if(n.format===
"date-time")return o(Fa,{...e});let i=l=>l||n.default!==void 0?l:void 0,s=oe(n.gddType);return s.includes("color")||oe(n.pattern).startsWith("^#")?o(Na,{...e,parse:l=>l||void 0}):/(^|_)path$/.test(t)||
s.startsWith("file-path")?o(Da,{...e,parse:i}):o(yt,{...e,parse:i,lines:t==="text"||s==="multi-line"?3:void 0})}var Ia={px_s:"px/s",px:"px",s:"s",ms:"ms",db:"dB",deg:"\xB0",lufs:"LUFS",mb:"MB"},Ja=new Set("name format title start source duration_s path url loop in_s out_s text value size_px color video audio co\
dec bitrate mode time_zone date start_time".split(" ")),Xr=6;function Xa(e){return e.discriminator?{type:Object.keys(e.discriminator.mapping)[0]}:e.default??e.enum?.[0]??(e.properties?{}:e.type==="str\
ing"?"":0)}function po({name:e,schema:t}){let[n,r]=Object.entries(Ia).find(([i])=>e.endsWith(`_${i}`))??[];return{label:oe(t.title)||$(n?e.slice(0,-n.length-1):e),unit:/(bit|mux_)rate$/.test(e)?"bit/s":
r}}function mo({children:e,...t}){let[n,{label:r,unit:a}]=[Qt(),po(t)];return o("div",{class:"field",title:oe(t.schema.description).replaceAll("`",""),children:[o("label",{for:n,children:r}),o("div",{
class:"control",children:[e(n),a&&o("span",{class:"unit",children:a})]}),o(B,{id:`${n}-fault`,isRevealed:!0,children:t.faults.map(({detail:i})=>i).join(" ")})]})}function Je({label:e,faults:t,open:n=!1,
children:r}){let[a,i]=_(n);return q(()=>{t.length>0&&i(!0)},[t.length]),o("details",{class:"fold",open:a,onToggle:({currentTarget:s})=>i(s.open),children:[o("summary",{children:e}),a&&o("div",{role:"g\
roup","aria-label":e,children:r})]})}function Ba(e){let{mapping:t}=e.schema.discriminator,n=ce(e.value)?oe(e.value.type):void 0,r=n&&t[n],a=le({$ref:r},s=>s!=="type"&&s!=="items"),i=s=>e.onChange(s?{type:s}:
void 0);return o(w,{children:[o(mo,{...e,faults:r?[]:e.faults,children:s=>o(vn,{...e,id:s,value:n,options:Object.keys(t),onChange:i})}),r&&o("div",{class:"nested",children:o(de,{...e,schema:a,value:e.
value})},n)]})}function Ua(e){let{value:t,onChange:n,faults:r}=e;return o(w,{children:[o(mo,{...e,faults:ce(t)?[]:r,children:a=>o("input",{id:a,type:"checkbox",checked:ce(t),onChange:()=>n(t?void 0:{})})}),
ce(t)&&o("div",{class:"nested",children:o(de,{...e,value:t})})]})}function Ha(e){let{path:t,faults:n,onChange:r}=e,[a,i]=[te(e.schema.items),Array.isArray(e.value)?e.value:[]],s=n.filter(l=>!i.some((u,p)=>vt(
l.field,`${t}[${p}]`)));return o(Je,{label:po(e).label,faults:n,open:i.length>0&&i.length<Xr,children:[i.map((l,u)=>o("div",{class:"entry",children:[o("div",{class:"grow",children:o(co,{name:String(u+
1),schema:a,value:l,onChange:p=>r(i.with(u,p??null)),path:`${t}[${u}]`,faults:n.filter(p=>vt(p.field,`${t}[${u}]`))})}),o("button",{type:"button",class:"quiet","aria-label":`Remove ${u+1}`,onClick:()=>r(
i.length>1||!e.schema.nullable?i.toSpliced(u,1):void 0),children:"\xD7"})]})),o("button",{type:"button",onClick:()=>r([...i,Xa(a)]),children:"Add"}),o(B,{children:s.map(({detail:l})=>l).join(" ")})]})}
function co(e){let{name:t,schema:n,value:r,faults:a}=e;return n.discriminator?.mapping?o(Ba,{...e}):n.properties&&n.nullable?o(Ua,{...e}):n.type==="array"&&ce(n.items)?o(Ha,{...e}):n.properties?o(Je,{
label:po(e).label,faults:a,open:t==="rect"||/^\d+$/.test(t),children:o(de,{...e,value:ce(r)?r:{}})}):o(mo,{...e,children:i=>o(Jr,{...e,id:i,isInvalid:a.length>0})})}function de({schema:e,value:t,onChange:n,
path:r,faults:a,unfolded:i}){let{properties:s={},required:l}=te(e),u=Object.entries(s).map(([f,m])=>{let g=r?`${r}.${f}`:f;return{name:f,schema:te(ce(m)?m:{}),value:t[f],onChange:v=>n({...t,[f]:v}),path:g,
faults:a.filter(({field:v})=>vt(v,g))}}),p=({name:f})=>i||u.length<=Xr||Ja.has(f)||!!l?.includes(f),c=u.filter(f=>!p(f)),d=a.filter(f=>!u.some(m=>m.faults.includes(f)));return o(w,{children:[u.filter(
p).map(f=>o(co,{...f},f.name)),c.length>0&&o(Je,{label:"More",faults:c.flatMap(({faults:f})=>f),children:c.map(f=>o(co,{...f},f.name))}),o(B,{children:d.map(({detail:f})=>f).join(" ")})]})}function Z(e){let[t]=_(e.initial),[n,r]=_(t),[a,i]=_([]),[s,l]=_(!1);async function u(){let p=e.check?.(n)??[];if(i(p),p.length>0)return;l(!0);let c=await X(e.call(n,t));if(l(!1),c)return i(c.faults.map(
d=>({...d,field:e.fieldOf?.(d,c.status)??d.field})));e.onClose(),e.onDone?.(n)}return o(ht,{title:e.title,onClose:e.onClose,children:o("form",{onSubmit:p=>{p.preventDefault(),u()},children:[o("div",{class:"\
body",children:[e.hint&&o("p",{class:"dim",children:e.hint}),o(de,{schema:e.schema,value:n,onChange:p=>r(p),path:"",faults:a,unfolded:e.unfolded}),o(B,{children:re.value&&"No connection to the server."})]}),
o(fo,{...e,call:()=>e.call(n,t),disabled:s})]})})}function fo({submit:e,call:t,disabled:n,onClose:r}){return o("footer",{children:[o(ft,{call:t}),o("span",{class:"grow"}),o("button",{type:"button",onClick:r,
children:"Cancel"}),o("button",{type:"submit",class:"primary",disabled:n||re.value!==null,children:e})]})}function _n({name:e}){return/^[\w-]{1,64}$/.test(e??"")?[]:[{field:"name",detail:"A name is 1 \
to 64 letters, digits, - and _."}]}function Br({layer:e}){return Number.isInteger(e)&&Number(e)>=0?[]:[{field:"layer",detail:"A layer is a whole number from 0."}]}var Ur=`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>Lower third</title>
<script name="graphics-data-definition" type="application/json+gdd">
{
  "title": "Lower third",
  "description": "A name and a role. A CasparCG template.",
  "type": "object",
  "properties": {
    "name": { "type": "string", "title": "Name", "default": "Ada Lovelace", "maxLength": 60 },
    "role": { "type": "string", "title": "Role", "default": "Mathematician", "maxLength": 90 },
    "accent": { "type": "string", "title": "Accent", "default": "#ff9628", "gddType": "color-rrggbb", "pattern": "^#[0-9a-fA-F]{6}$" }
  }
}
<\/script>
<style>
  html { font: 1vh Inter, "DejaVu Sans", sans-serif; --ease: cubic-bezier(.2, .8, .2, 1); }
  body { margin: 0; overflow: hidden; }
  main { position: absolute; left: 5vw; bottom: 9vh; max-width: 90vw; display: grid; justify-items: start; grid-template-columns: 1.1rem auto; }
  #bar { grid-row: span 2; width: 100%; background: var(--accent, #ff9628); scale: 1 0; transition: scale .25s .35s var(--ease); }
  p { margin: 0; white-space: nowrap; clip-path: inset(0 100% 0 0); transition: clip-path .4s cubic-bezier(.6, 0, .8, .4); }
  p:empty { display: none; }
  #name { padding: 1.3rem 3.4rem 1.3rem 2.6rem; font-size: 4.6rem; font-weight: 700; color: #fff; background: linear-gradient(90deg, #0c1024f5, #182044f0); }
  #role { padding: .9rem 2.6rem; font-size: 2.6rem; color: #0c1024; background: #f4f6fbf5; }
  .on #bar { scale: 1 1; transition-delay: 0s; }
  .on p { clip-path: inset(0); transition: clip-path .6s .12s var(--ease); }
  .on #role { transition-delay: .26s; }
</style>
<main><div id="bar"></div><p id="name"></p><p id="role"></p></main>
<script>
  function update(text) {
    const data = JSON.parse(text);
    for (const id of ["name", "role"]) if (id in data) document.getElementById(id).textContent = data[id];
    if (data.accent) document.body.style.setProperty("--accent", data.accent);
  }
  function play() { document.body.classList.add("on"); }
  function stop() { document.body.classList.remove("on"); }
<\/script>
</html>
`;var ho=e=>e.name||Qe(e.path);function bn(e,t,{path:n}){let r=e.layers[t]?.source;return r?.type==="html"&&r.path===n?r:void 0}function go(e,t){return ae(e).find(({number:n})=>bn(e,n,t))?.number}function Hr(e){
return Object.fromEntries(Object.entries(e?.properties??{}).map(([t,n])=>[t,n?.default]))}function ja({at:e,action:t,isLoaded:n}){let r=t.schema??{},[a,i]=_(Hr(r)),[s,l]=_([]);return o("div",{class:"c\
ustom",children:[o(de,{schema:r,value:a,onChange:i,path:"args[0]",faults:s,unfolded:!0}),o(E,{call:h("post",`${C}/graphic/invoke`,e,{name:t.id,args:[a]}),disabled:!n,onReply:u=>l(u?.faults??[]),children:t.
name||t.id})]})}function qr({channel:e,template:t}){let[n,r]=_(go(e,t)??ve(e)),[a,i]=_({}),[s,l]=_([]),[u,p,c]=[{channel:e.name,layer:n},bn(e,n,t),e.layers[n]],d=ce(t.schema?.properties),f=d?t.schema:
{properties:{data:{description:"JSON, or a template's XML."}}},m=d?ce(p?.data)?p.data:{}:{data:p?.data},g={...Hr(f),...m,...a},v=d?g:g.data??{},S=[{method:"POST",path:`layers/${n}/graphic/update`,body:{
data:v}},{method:"POST",path:`layers/${n}/graphic/play`}],y=p?h("post",`${F}/batches`,u,{requests:S}):h("put",C,u,{source:{type:"html",path:t.path,data:v}}),b=!p&&c&&c.status.state!=="empty",x=N=>l(N?.
faults.map(V=>({...V,field:V.field.replace(/^.*?\bdata\b\.?/,"")}))??[]),A=N=>{x(N),N||i(V=>V===a?{}:V)},Q=N=>i({...a,...Object.fromEntries(Object.entries(N).filter(([V,Ee])=>Ee!==g[V]))});return o("s\
ection",{class:"panel","aria-label":"Template",children:[o("header",{children:[o("h2",{class:"clipped grow",children:ho(t)}),p&&o(P,{tone:p.playing===!1?"plain":"air",children:p.playing===!1?"Stopped":
"On air"}),o("label",{class:"line dim",children:["Layer",o("input",{class:"short",type:"number",min:0,defaultValue:n,onInput:({currentTarget:N})=>N.value&&N.validity.valid&&r(N.valueAsNumber)})]})]}),
o("div",{class:"line padded wraps",children:[o(E,{class:"take",call:y,confirm:b,shortcut:"T",onReply:A,children:"Play"}),o(E,{call:h("post",`${C}/graphic/update`,u,{data:v}),disabled:!p,shortcut:"U",onReply:A,
children:"Update"}),o(E,{call:h("post",`${C}/graphic/next`,u),disabled:!p,shortcut:"N",onReply:x,children:"Next"}),o(E,{call:h("post",`${C}/graphic/stop`,u),disabled:!p,shortcut:"X",onReply:x,children:"\
Stop"}),o("span",{class:"grow"}),o(E,{class:"danger",call:h("delete",C,u),confirm:!0,disabled:!p,onReply:x,children:"Off air"})]}),o("div",{class:"scrolls padded roomy",children:[t.description&&o("p",
{class:"dim",children:t.description}),b&&o("p",{class:"caution",children:["Play would replace ",ye(e,c),", which is on this layer."]}),o(B,{children:t.error??(p&&(c?.status.error??c?.status.page?.console_errors.
at(-1)))}),o(de,{schema:f,value:g,onChange:Q,path:"",faults:s,unfolded:!0}),t.actions.map(N=>o(ja,{at:u,action:N,isLoaded:!!p},N.id))]})]})}var _t=48e3,Wa=44,vo=4,yo=.15,za=.45;function Ka(e,t,n){let r=e.createBuffer(2,n,_t),a=new DataView(t.buffer);for(let i of[0,1]){let s=r.getChannelData(i);for(let l=0;l<n;l++)s[l]=a.getInt16(l*vo+i*2,
!0)/32768}return r}async function Va(e,t,n){let r=(await ge(h("get",`${F}/sound.wav`,{channel:e}),{signal:n})).body.getReader(),[a,i,s]=[new Uint8Array,Wa,0];for(let l=await r.read();!l.done;l=await r.
read()){let u=l.value.subarray(i);i=Math.max(0,i-l.value.length);let p=new Uint8Array(a.length+u.length);p.set(a),p.set(u,a.length);let c=Math.floor(p.length/vo);a=p.slice(c*vo);let d=Math.round(t.currentTime*
_t);if(s<=d&&(s=d+yo*_t),c===0||s>d+za*_t)continue;let f=new AudioBufferSourceNode(t,{buffer:Ka(t,p,c)});f.connect(t.destination),f.start(s/_t),s+=c}}async function jr(e,t,n){let r=new AudioContext({sampleRate:_t});
for(t.onabort=()=>{r.close()};!t.aborted;await Pe(1e3))await Va(e,r,t).catch(n)}var _o=2,Wr=[];async function bo(e,t){let n=await ge({method:"GET",path:e},{signal:t,priority:"low"});return createImageBitmap(await n.blob())}async function zr(e,t){_o>0?_o--:await new Promise(n=>Wr.
push(n));try{return await bo(e,t)}finally{let n=Wr.shift();n?n():_o++}}function xe({path:e,label:t,rate:n,urgent:r,delayMs:a=0,placeholder:i,children:s}){let l=K(null),[u,p]=_(null);q(()=>{if(!e)return;let[d,f]=[l.current,new AbortController],m=!1,g=new IntersectionObserver(
y=>m=y.at(-1).isIntersecting);g.observe(d);let v=y=>{f.signal.aborted||(d.width!==y.width&&(d.width=y.width),d.height!==y.height&&(d.height=y.height),d.getContext("2d",{alpha:!1}).drawImage(y,0,0),p(e)),
y.close()},S=async()=>{if(!m||document.hidden||re.value)return 100;let y=performance.now();try{let b=await(r?bo:zr)(e,f.signal);return setTimeout(v,a,b),n?y+1e3/n-performance.now():null}catch(b){return f.
signal.aborted||p(null),n||M.from(b).status===0?500:null}};return(async()=>{for(let y=30;y!==null&&!f.signal.aborted;y=await S())await Pe(y)})(),()=>{f.abort(),g.disconnect()}},[e,n,r,a]);let c=!!e&&u===
e;return o("div",{class:"picture",children:[o("canvas",{ref:l,role:"img","aria-label":t,class:c?"":"blank",width:16,height:9}),!c&&i&&o("span",{class:"placeholder",children:i}),s]})}var Kr={empty:"plain",playing:"air",paused:"warning",ended:"plain",connecting:"warning",lost:"fault",failed:"fault"},Ga={running:"good",connecting:"warning",failed:"fault",standby:"plain"},Ya=10;function Vr({
layer:{status:e}}){return o(P,{tone:Kr[e.state],title:e.error,children:e.state==="playing"?"On air":$(e.state)})}function bt({output:{name:e,status:t},named:n}){let r=$(t.state);return o(P,{tone:Ga[t.
state],title:t.error??r,children:n?t.state==="running"?e:`${e} ${t.state}`:r})}function Sn({channel:e}){let{alarms:t,error:n,late_frames:r,schedule:a}=e.status;return o(w,{children:[n&&o(P,{tone:"faul\
t",title:n,children:"Fault"}),t.map(i=>o(P,{tone:"fault",children:$(i)})),ae(e).filter(({status:i})=>Kr[i.state]==="fault").map(({number:i,status:s})=>o(P,{tone:"fault",title:s.error,children:["Layer ",
i," ",s.state]})),a&&a.mode!=="auto"&&o(P,{tone:"warning",children:$(a.mode)}),r>0&&o(P,{tone:"plain",children:ie(r,"late frame")}),e.clock==="manual"&&o(P,{tone:"plain",children:"Manual clock"})]})}function St({
channel:e,layer:t}){let[n,r]=[Fe(e,t),hn(t)],a=r?.type==="file"&&r.loop&&!Se(e,t),i=n&&n.left<=Ya&&!a&&t.status.state==="playing";return o("span",{class:i?"figure left ending":"figure left",title:n?"T\
ime left":void 0,children:[a&&o("small",{children:"LOOP "}),n&&`\u2212${G(Math.ceil(n.left))}`]})}function Gr(e){let t=[0,.035,.05,.5,.95,.965,1];return[[...t,...e.flatMap(({x:n,width:r})=>[n,n+r])],[...t,...e.flatMap(({y:n,height:r})=>[n,n+r])]]}function Za(e,t,n){let r=e.flatMap(i=>t.map(s=>({shift:s-
i,guide:s}))),[a]=r.filter(({shift:i})=>Math.abs(i)<n).sort((i,s)=>Math.abs(i.shift)-Math.abs(s.shift));return a??{shift:0,guide:null}}function So(e,t,n,r,a){let i=t[0]===0&&t[1]===0,s=(v,S,y)=>{let[b,
x]=[t[v],n[v]];if(!i&&b===0)return{start:S,size:y,guide:null};let A=i?[0,.5,1]:[b>0?1:0],{shift:Q,guide:N}=Za(A.map(V=>S+y*V+x),r[v],a[v]);return i?{start:S+x+Q,size:y,guide:N}:{start:S,size:y+b*(x+Q),
guide:N}},[l,u]=[s(0,e.x,e.width),s(1,e.y,e.height)];if(t[0]!==0&&t[1]!==0&&e.width>0&&e.height>0){let[v,S,y]=l.guide===null&&u.guide!==null?[u,e.height,l]:[l,e.width,u],b=Math.max(v.size/S,.02/Math.min(
e.width,e.height));[l.size,u.size,y.guide]=[e.width*b,e.height*b,null]}let p=(v,S)=>v===0?S:Math.max(S,.02),[c,d]=[p(t[0],l.size),p(t[1],u.size)],f=t[0]<0?e.x+e.width-c:l.start,m=t[1]<0?e.y+e.height-d:
u.start,g=v=>Math.round(v*1e5)/1e5;return{rect:{x:g(f),y:g(m),width:g(c),height:g(d)},snapped:[l.guide,u.guide]}}var ts=6,ns=3,Yr=.001,Zr={nw:[-1,-1],n:[0,-1],ne:[1,-1],e:[1,0],se:[1,1],s:[0,1],sw:[-1,1],w:[-1,0]},os={ArrowLeft:[-1,0],ArrowRight:[1,0],ArrowUp:[0,-1],ArrowDown:[0,1]},Xe=e=>`${e*100}%`,wn=e=>({x:0,
y:0,width:1,height:1,...e.rect}),Qr=e=>wn(e).width*wn(e).height;function ei(){return o(w,{children:[o("div",{class:"safe",style:{inset:Xe(.035)}}),o("div",{class:"safe",style:{inset:Xe(.05)}})]})}function rs({
channel:e,layer:t,selected:n,select:r}){let[a,i]=pt(wn(t),v=>h("patch",C,{channel:e.name,layer:t.number},{rect:v})),[[s,l],u]=_([null,null]),p=K(null);function c(v){if(v.button!==0)return;r(t.number),
v.currentTarget.setPointerCapture(v.pointerId);let S=Zr[v.target.dataset.handle??""]??[0,0];p.current={from:a,grip:S,x:v.clientX,y:v.clientY,hasMoved:!1}}function d(v){if(!p.current)return;let[S,y]=[v.
clientX-p.current.x,v.clientY-p.current.y];if(!(p.current.hasMoved||=Math.hypot(S,y)>ns))return;let{width:b,height:x}=v.currentTarget.parentElement.getBoundingClientRect(),A=Gr(ae(e).filter(({number:V})=>V!==
t.number).map(wn)),Q=v.altKey?0:ts,N=So(p.current.from,p.current.grip,[S/b,y/x],A,[Q/b,Q/x]);u(N.snapped),i(N.rect)}function f(){p.current=null,u([null,null])}function m(v){v.key==="Escape"&&p.current&&
(i(p.current.from),f());let[S,y]=[os[v.key],v.shiftKey?10*Yr:Yr];S&&(v.preventDefault(),i(So(a,[0,0],[S[0]*y,S[1]*y],[[],[]],[0,0]).rect))}let g=t.number===n;return o(w,{children:[o("div",{class:g?"bo\
x selected":"box",style:{left:Xe(a.x),top:Xe(a.y),width:Xe(a.width),height:Xe(a.height)},role:"button",tabIndex:0,"aria-label":`Place layer ${t.number}`,onPointerDown:c,onPointerMove:d,onLostPointerCapture:f,
onFocus:()=>r(t.number),onKeyDown:m,children:[o("span",{children:t.number}),g&&Object.keys(Zr).map(v=>o("i",{"data-handle":v}))]}),s!==null&&o("div",{class:"guide",style:{left:Xe(s),insetBlock:0}}),l!==
null&&o("div",{class:"guide",style:{top:Xe(l),insetInline:0}})]})}function ti(e){let t=ae(e.channel).filter(r=>r.number===e.selected||Qr(r)<1),n=r=>r.number!==e.selected?1:Qr(r)<1?2:0;return o(w,{children:t.
map(r=>o("div",{class:"sheet",style:{zIndex:n(r)},children:o(rs,{...e,layer:r})},r.number))})}function is({channel:e,layer:t}){let n=t?Fe(e,t):null,[r,a]=pt(n?.position??0,u=>h("post",`${C}/seek`,{channel:e.name,layer:t.number},{position_s:u})),[i,s]=_(null),l=t?.status.state==="paused";return o(
"div",{class:"line",children:[o("span",{class:"figure dim",children:n?G(Math.floor(i??r)):"\u2013:\u2013\u2013"}),o("input",{class:"grow",type:"range","aria-label":"Position","aria-valuetext":G(r),min:n?.
from??0,max:n?.to??1,step:"any",value:i??r,disabled:!n||Se(e,t),onInput:({currentTarget:u})=>(l?a:s)(u.valueAsNumber),onChange:()=>{i!==null&&a(i),s(null)},onBlur:()=>s(null)}),o("span",{class:"figure\
 dim",children:n?G(n.to):"\u2013:\u2013\u2013"})]})}function as({channel:e,layer:t}){let n={channel:e.name,layer:t?.number??0},[r,a]=[t?.source,t?.status.state==="paused"],i=r?.type==="file"||r?.type===
"playlist"?!!r.loop:void 0;return o(w,{children:[o(E,{class:"steady",call:h("post",a?`${C}/resume`:`${C}/pause`,n),shortcut:"P",disabled:!r,children:a?"Resume":"Pause"}),o(E,{call:h("patch",C,n,{source:{
loop:!i}}),shortcut:"L",pressed:!!i,disabled:i===void 0,children:"Loop"})]})}function ss(e){let[t,n]=_(!1);return q(()=>{if(!t)return;let r=new AbortController;return jr(e,r.signal,a=>a instanceof M&&
D(a)),()=>r.abort()},[t,e]),[t,n]}function wo({channel:e,delayMs:t}){let{path:n}=h("get",`${F}/preview.jpg`,{channel:e.name,query:{height:innerWidth*devicePixelRatio>2e3?540:360}});return o(xe,{path:n,
label:"What is on air",rate:25,urgent:!0,delayMs:t,placeholder:"No picture"})}function ni({channel:e,layer:t,select:n}){let[r,a]=ss(e.name),[i,s]=_(!1),[l,u]=_(!1),p=Ar(e)/(16/9),c={width:`${Math.min(
1,p)*100}%`,height:`${Math.min(1,1/p)*100}%`};return o("section",{class:"monitor panel on-air","aria-label":"Program",children:[o("header",{children:[o("h2",{children:"Program"}),o(k,{class:"grow dim",
children:t?`Layer ${t.number} \xB7 ${ye(e,t)}`:""}),t&&o(St,{channel:e,layer:t})]}),o("div",{class:"stage",children:[o(wo,{channel:e,delayMs:r?yo*1e3:0}),o("div",{class:"frame",style:c,children:[(l||i)&&
o(ei,{}),i&&o(ti,{channel:e,selected:t?.number,select:n})]})]}),o("div",{class:"controls",children:[T.value&&o(is,{channel:e,layer:t},t?.number),o("div",{class:"line",children:[o(as,{channel:e,layer:t}),
o("span",{class:"grow"}),T.value&&o(ne,{isOn:i,set:s,shortcut:"A",children:"Arrange"}),o(ne,{isOn:l,set:u,shortcut:"S",children:"Safe"}),o(ne,{isOn:r,set:a,shortcut:"H",children:"Listen"})]})]})]})}var ri=new File([Ur],"lower-third.html"),oi=`templates/${ri.name}`;function ii({channel:e}){let[t,n]=_(),{value:r,refusal:a}=Ie(s=>it(h("get","/v1/templates",{}),s),[t,ct(15e3)]),i=r?.find(s=>s.path===
t)??r?.[0];return q(()=>i&&n(i.path),[i?.path]),r?i?o("div",{class:"graphics",children:[o("section",{class:"panel","aria-label":"Templates",children:[o("header",{children:o("h2",{children:"Templates"})}),
o("ul",{class:"scrolls choices",children:r.map(s=>{let l=go(e,s);return o("li",{children:o("button",{type:"button","aria-pressed":s===i,onClick:()=>n(s.path),children:[o("span",{class:"what",children:[
o(k,{children:ho(s)}),o(k,{class:"dim small",children:s.path})]}),l!==void 0&&o(P,{tone:bn(e,l,s)?.playing===!1?"plain":"air",children:l})]})},s.path)})})]}),T.value&&o(qr,{channel:e,template:i},i.path),
o("section",{class:"monitor panel on-air","aria-label":"Program",children:[o("header",{children:o("h2",{children:"Program"})}),o(wo,{channel:e})]})]}):o(R,{title:"No templates yet",children:[o("p",{children:[
"Put an HTML template or an OGraf graphic among the ",o("a",{href:"#/media",children:"media"}),". Plain text and clocks need none: add a layer of text."]}),Te.value&&o(E,{class:"primary",call:h("put",
"/v1/media/{path}",{path:oi},ri),onReply:s=>s?D(s):n(oi),children:"Add a sample lower third"})]}):a?o(B,{children:a.message}):o(R,{title:"Reading the templates\u2026"})}var Jt=L({type:"cut"});function Xt(e,t,n){let r={source:{type:"file",path:n},transition:Jt.value};return h("put",`${C}/next`,{channel:e.name,layer:t},r)}function Cn(e,t,n){let[r,a,i]=[e.layers[t],{channel:e.
name,layer:t},{type:"file",path:n}];return r&&Se(e,r)?h("post",`${I}/events`,a,{source:i}):r?.source?.type==="playlist"&&!lt(r)?h("post",`${C}/items`,a,i):Xt(e,t,n)}function Co(e,t){let n=e.layers[t]?.
next;return n?{...n,status:void 0}:void 0}function xn({channel:e,layer:t,onClose:n,onDone:r}){let{properties:a}=le(ee("Cue"),i=>["source","transition","auto"].includes(i));return o(Z,{title:"Cue a sou\
rce",hint:"It waits in preview until you take it. With Auto it takes itself: when the layer's clip ends, or at once if none plays.",schema:{properties:{layer:{type:"integer"},...a}},initial:{layer:t,...Co(
e,t)??{source:{type:"file",path:""},transition:Jt.value}},submit:"Cue",check:Br,call:({layer:i,...s})=>h("put",`${C}/next`,{channel:e.name,layer:i},s),onClose:n,onDone:({layer:i})=>r?.(i)})}var ai=["rect","fit","rotation_deg","crop","flip","anchor","corner_pin","clip"],si=["volume_db","mute","pan","delay_ms","audio_map"];function ls({source:e}){let t=e?te(ee("Source")).discriminator?.mapping[e.
type]:void 0;return le({$ref:t},n=>!["type","items","path","folder","url"].includes(n))}function li({channel:e,layer:t}){let[n,r]=_([]),[a,i]=_(null);if(!t)return o(R,{title:"No layer is selected"});let s=a??
{...t};async function l(f){let m=Ce(s,f);if(r([]),Object.keys(m).length===0)return;i(f);let g=await X(h("patch",C,{channel:e.name,layer:t.number},m));g&&r(g.faults),i(v=>v===f?null:v)}let u=Object.keys(
te(ee("Layer")).properties??{}),p={Geometry:ai,Picture:u.filter(f=>![...ai,...si,"source"].includes(f)),Sound:si},c=f=>n.filter(({field:m})=>f.some(g=>vt(m,g))),d=ls(t);return o(uo,{value:!0,children:o(
"div",{class:"scrolls inspector",children:[o("p",{class:"dim",children:["Layer ",t.number,". A change goes on air as you enter it."]}),o(B,{children:n.find(f=>!c(u).includes(f))?.detail}),Object.keys(
d.properties??{}).length>0&&o(Je,{label:"Source",faults:c(["source"]),open:!0,children:o(de,{schema:d,value:s.source??{},onChange:f=>{l({...s,source:f})},path:"source",faults:c(["source"])},t.source&&
"path"in t.source?t.source.path:t.source?.type)}),Object.entries(p).map(([f,m])=>o(Je,{label:f,faults:c(m),open:!0,children:o(de,{schema:le(ee("Layer"),g=>m.includes(g)),value:s,onChange:g=>{l(g)},path:"",
faults:c(m),unfolded:!0})},f))]})})}var En=-60,us=[0,-9,-18,-30,-42,-60],cs=-200;function ui(e){return Math.min(1,Math.max(0,e/En))}function wt({channel:e,layer:t,bars:n,lying:r}){let a=re.value?null:Rt(e).value,i=(t===void 0?a?.master:
a?.layers[t])?.peak_db??[];return o("div",{class:r?"meter lying":"meter",role:"img","aria-label":`Peak ${at(Math.max(...i))} dBFS`,children:Array.from({length:n},(s,l)=>o("div",{children:o("i",{style:{
transform:`scale${r?"X":"Y"}(${ui(i[l]??En).toFixed(2)})`}})}))})}function ci(){return o("div",{class:"meter-scale","aria-hidden":!0,children:us.map(e=>o("span",{style:{top:`${ui(e)*100}%`},children:Math.
abs(e)}))})}function kn({label:e,db:t=0,set:n}){let[r,a]=pt(t,n);return o("div",{class:"fader",children:[T.value&&o("input",{type:"range","aria-label":e,"aria-valuetext":`${at(r)} dB`,title:"Double-cl\
ick for 0 dB",min:En,max:12,step:.5,value:r,onInput:({currentTarget:{valueAsNumber:i}})=>a(i>En?i:cs),onDblClick:()=>a(0)}),o("span",{class:"figure dim",children:[at(r)," dB"]})]})}var ps=-1;function ms({channel:e}){let t=Rt(e).value?.loudness,n=[["M","Momentary loudness, in LUFS",t?.momentary_lufs],["S","Short-term loudness, in LUFS",t?.short_term_lufs],["I","Integrated loudnes\
s, in LUFS",t?.integrated_lufs],["TP","Highest true peak, in dBTP",t?.true_peak_db]];return o("dl",{class:"loudness",children:n.map(([r,a,i])=>o("div",{title:a,children:[o("dt",{children:r}),o("dd",{class:r===
"TP"&&(i??-1/0)>ps?"figure ending":"figure",children:at(i)})]}))})}function pi({channel:e}){let t={channel:e.name};return o("section",{class:"panel master","aria-label":"Master sound",children:[o("hea\
der",{children:o("h2",{children:"Master"})}),o("div",{class:"strip",children:[o(ci,{}),o(wt,{channel:e.name,bars:e.audio_channels??2}),o(kn,{label:"Master volume",db:e.volume_db,set:n=>h("patch",F,t,{
volume_db:n})})]}),o(ms,{channel:e.name}),o(E,{class:"quiet",call:h("post",`${F}/meters/reset`,t),label:"Reset loudness",children:"Reset"})]})}var xo=e=>`application/x-lamina-${e}`;function On(e,t){return T.value?{draggable:!0,onDragStart:n=>n.dataTransfer?.setData(xo(e),t)}:{}}function Be(e){let t=r=>Object.keys(e).find(a=>r.dataTransfer?.types.
includes(xo(a))),n=(r,a)=>{r.currentTarget.toggleAttribute("data-over",a),r.preventDefault(),r.stopPropagation()};return{onDragOver:r=>t(r)&&n(r,!0),onDragLeave:r=>n(r,!1),onDrop:r=>{let a=t(r);a&&(n(
r,!1),e[a]?.(r.dataTransfer.getData(xo(a))))}}}var fs=["cut","mix","dip","wipe","push","slide"],mi=25;function ds({channel:e,number:t}){let n=Co(e,t),r=n?n.transition??{type:"cut"}:Jt.value,a=r.type!=="cut"&&r.type!=="stinger",i=a&&r.frames||mi;async function s(l){
let u=n?await X(h("put",`${C}/next`,{channel:e.name,layer:t},{...n,transition:l})):null;D(u),u||(Jt.value=l)}return o(w,{children:[o("select",{"aria-label":"Transition",value:r.type,onChange:({currentTarget:{
value:l}})=>{s(l==="cut"?{type:l}:{type:l,frames:i})},children:[...new Set([...fs,r.type])].map(l=>o("option",{value:l,children:$(l)}))}),a&&o("input",{class:"short",type:"number","aria-label":"Frames",
title:"Frames",min:1,defaultValue:i,onKeyDown:({key:l,currentTarget:u})=>l==="Enter"&&u.blur(),onChange:({currentTarget:l})=>{s({...r,frames:l.valueAsNumber||mi})}},i)]})}function fi({channel:e,number:t}){
let[n,r]=[{channel:e.name,layer:t},e.layers[t]?.next],a=r&&r.source?.type!=="file";return o("section",{class:r?"monitor panel cued":"monitor panel","aria-label":"Preview",children:[o("header",{children:[
o("h2",{children:"Preview"}),o(k,{class:"grow dim",children:`Layer ${t}${r?` \xB7 ${ue(r.source)}`:""}`}),r?.auto&&o(P,{tone:"cued",children:"Auto"}),r?.status.error&&o(P,{tone:"fault",title:r.status.
error,children:$(r.status.state)}),r?.status.duration_s&&o("span",{class:"figure",children:G(r.status.duration_s)})]}),o("div",{...Be({media:i=>{X(Xt(e,t,i)).then(D)}}),children:o(xe,{path:r&&h("get",
`${C}/next/preview.jpg`,{...n,query:{height:360}}).path,label:"What is cued",rate:a?12:2,placeholder:r?"No picture":"Nothing is cued"},JSON.stringify(r?.source))}),T.value&&o("div",{class:"controls",children:[
o("div",{class:"line",children:[o(U,{shortcut:"C",dialog:i=>o(xn,{channel:e,layer:t,onClose:i}),children:r?"Edit cue\u2026":"Cue\u2026"}),o(E,{call:h("delete",`${C}/next`,n),disabled:!r,children:"Drop\
 cue"})]}),o("div",{class:"line",children:[o(ds,{channel:e,number:t}),o(E,{class:"take grow",call:h("post",`${C}/take`,n),shortcut:"T",disabled:!r,children:"Take"})]})]})]})}function di({channel:e,select:t},n){return Be({media:r=>{t(n),X(Cn(e,n,r)).then(D)}})}function hs({channel:e,layer:t}){let n=Fe(e,t);return n?o("i",{class:"played",style:{transform:`scaleX(${(n.position-
n.from)/(n.to-n.from)})`}}):null}function gs({layer:e,shortcut:t,...n}){let{channel:r,selected:a,select:i}=n,{number:s,status:l,source:u,next:p}=e,[c,d]=[{channel:r.name,layer:s},s===a],f=Se(r,e)?"Sch\
edule":u&&$(u.type),m=K(null);return q(()=>{d&&m.current?.scrollIntoView({block:"nearest"})},[d]),o("li",{class:d?"layer selected":"layer","aria-label":`Layer ${s}`,ref:m,onClick:({target:g})=>g.closest(
".sound, button:not(.number)")??i(s),...di(n,s),children:[o("button",{type:"button",class:"number","aria-label":`Select layer ${s}`,"aria-pressed":d,"aria-keyshortcuts":t,children:s}),o(xe,{path:l.state===
"empty"?null:h("get",`${C}/preview.jpg`,{...c,query:{height:90}}).path,label:"Its source",rate:2}),o("div",{class:"what",children:[o(k,{children:ye(r,e)}),o("div",{class:"line",children:[o(Vr,{layer:e}),
p&&o(P,{tone:"cued",children:["Next: ",ue(p.source)]}),l.error?o(k,{class:"faulty",children:l.error}):o("span",{class:"dim clipped",children:f})]})]}),o(St,{channel:r,layer:e}),o("div",{class:"sound",
children:[o(wt,{channel:r.name,layer:s,bars:2,lying:!0}),o(kn,{label:`Volume of layer ${s}`,db:e.volume_db,set:g=>h("patch",C,c,{volume_db:g})})]}),o(E,{call:h("patch",C,c,{mute:!e.mute}),pressed:!!e.
mute,class:"mute",shortcut:d?"M":void 0,children:"Mute"}),o(E,{call:h("delete",C,c),confirm:!0,class:"danger",shortcut:d?"Delete":void 0,children:"Off air"}),o(hs,{channel:r,layer:e})]})}function hi(e){
let{channel:t,selected:n,select:r}=e,[a,i]=[ae(t).reverse(),ve(t)],[s,l]=[a.findLast(({number:u})=>u>n),a.find(({number:u})=>u<n)];return o("section",{class:"panel stack","aria-label":"Layers",...di(e,
i),children:[o("header",{children:[o("h2",{children:"Layers"}),o("span",{class:"grow dim clipped",children:T.value&&"Drop a file on a layer to cue it there, or here for a new layer."}),o(U,{shortcut:"\
N",dialog:u=>o(xn,{channel:t,layer:i,onClose:u,onDone:r}),children:"Add layer\u2026"})]}),a.length===0?o(R,{title:"Nothing is on air",children:T.value&&o("p",{children:"Drag a file here from the media\
 bin, then press Take."})}):o("ul",{class:"scrolls",children:a.map(u=>o(gs,{...e,layer:u,shortcut:u===s?"K":u===l?"J":void 0},u.number))})]})}var gi=4;function Ct({label:e,rows:t,height:n,keyOf:r,reveal:a,children:i}){let s=K(null),[l,u]=_(0),[p,c]=_(0);Me(()=>{let f=new ResizeObserver(()=>c(Math.ceil((s.current?.clientHeight??0)/n)));return f.
observe(s.current),()=>f.disconnect()},[n]),Me(()=>{a&&(s.current.scrollTop=(a.index-2)*n)},[a]);let d=Math.max(0,Math.min(l,t.length-p)-gi);return o("div",{ref:s,class:"rows",role:"group","aria-label":e,
tabIndex:0,onScroll:({currentTarget:f})=>u(Math.floor(f.scrollTop/n)),children:o("ul",{style:{height:`${t.length*n}px`,paddingTop:`${d*n}px`},children:t.slice(d,d+p+2*gi).map((f,m)=>o("li",{style:{height:`${n}\
px`},"aria-setsize":t.length,"aria-posinset":d+m+1,children:i(f,d+m)},r(f)))})})}function Tn(e,t=""){gt();let{files:n}=Y.value;return se(()=>{let r=e.toLowerCase().split(/\s+/);return n.filter(({path:a})=>a.startsWith(t)&&r.every(i=>a.toLowerCase().includes(i)))},[n,e,t])}function Pn({
value:e,set:t}){return o("input",{class:"grow",type:"search","aria-label":"Search media",placeholder:"Search",value:e,onInput:({currentTarget:n})=>t(n.value)})}function vs(){let{files:e,isWhole:t,error:n}=Y.
value;return n?o(B,{children:n}):t?e.length>0?o(R,{title:"No file matches"}):o(R,{title:"No media yet",children:Te.value&&o("p",{children:"Drop files here, or copy them into the server's media folder."})}):
o(R,{title:"Reading the library\u2026"})}function An({files:e,children:t}){return e.length===0?o(vs,{}):o(Ct,{label:"Media files",rows:e,height:46,keyOf:({path:n})=>n,children:n=>o("div",{class:"row f\
ile",...On("media",n.path),children:[o(xe,{path:n.thumbnail,label:"Thumbnail",placeholder:n.video?void 0:n.audio.length>0?"\u266A":/\.(\w{1,5})$/.exec(n.path)?.[1]},n.modified),o("div",{class:"what",children:[
o(k,{class:n.error?"dim":"",children:Qe(n.path)}),o(k,{class:"dim small",children:n.path.slice(0,-Qe(n.path).length)})]}),o("span",{class:"figure dim length",children:n.duration_s?G(n.duration_s):""}),
t(n)]})})}var Le=L([]),vi=Promise.resolve();function Bt(e,t){Object.assign(e,t),Le.value=[...Le.value]}function ys(e){return new Promise((t,n)=>{let r=new XMLHttpRequest;r.open("PUT",_e(h("put","/v1/media/{path\
}",{path:e.path}).path));for(let[a,i]of Object.entries(sn()))r.setRequestHeader(a,i);r.upload.onprogress=({loaded:a,total:i})=>Bt(e,{sent:i?a/i:0}),r.onload=()=>r.status<300?t():n(M.read(r.status,r.responseText)),
r.onerror=r.onabort=()=>n(new M(0,"The connection broke before the server had all of it.")),e.canceled.signal.onabort=()=>r.abort(),r.send(e.file)})}async function _s(e,t){let n=!t&&await H(h("get","/\
v1/media/{path}",{path:e.path})).catch(()=>null);if(!e.canceled.signal.aborted){if(n)return Bt(e,{state:"exists"});Bt(e,{state:"sending"}),await ys(e),Oo(e),It()}}function Eo(e,t){Bt(e,{state:"waiting",
sent:0,error:void 0}),vi=vi.then(()=>_s(e,t)).catch(n=>Bt(e,{state:"failed",error:M.from(n).message}))}function ko(e,t){for(let n of e){let r=[...t.split("/").filter(Boolean),n.name].join("/"),a={file:n,
path:r,state:"waiting",sent:0,canceled:new AbortController};Le.value=[...Le.value,a],Eo(a,!1)}}function Oo(e){e.canceled.abort(),Le.value=Le.value.filter(t=>t!==e)}addEventListener("beforeunload",e=>{
Le.value.some(({state:t})=>t==="sending")&&e.preventDefault()});function Ln({folder:e}){let t=K(null);return Te.value?o(w,{children:[o("button",{type:"button",onClick:()=>t.current?.click(),children:"Upload\u2026"}),o("input",{ref:t,type:"file",multiple:!0,hidden:!0,
onChange:({currentTarget:n})=>{ko(n.files??[],e),n.value=""}})]}):null}function Rn({folder:e,children:t}){return o("div",{class:"column grow",onDrop:({dataTransfer:n})=>Te.value&&ko(n?.files??[],e),children:[
o("ul",{class:"uploads","aria-label":"Uploads",children:Le.value.map(n=>o("li",{children:[o("div",{class:"line",children:[o(k,{class:"grow",children:n.path}),n.state==="sending"&&o("progress",{"aria-l\
abel":`Upload of ${n.path}`,value:n.sent}),n.state==="waiting"&&o("span",{class:"dim",children:"Waiting"}),(n.state==="exists"||n.state==="failed")&&o("button",{type:"button",onClick:()=>Eo(n,n.state===
"exists"),children:n.state==="exists"?"Replace":"Try again"}),o("button",{type:"button",class:"quiet",onClick:()=>Oo(n),children:"Cancel"})]}),o(B,{children:n.state==="exists"?"There is already a file\
 of this name.":n.error})]}))}),t]})}function $n({verb:e,onPick:t}){let[n,r]=_(""),a=Tn(n),i=se(()=>a.filter(({video:s,audio:l,error:u})=>s||l.length>0||u),[a]);return o(w,{children:[o("div",{class:"line padded",children:[o(Pn,{value:n,set:r}),
o(Ln,{folder:""})]}),o(Rn,{folder:"",children:o(An,{files:i,children:({path:s})=>o("button",{type:"button",class:"quiet","aria-label":`${e} ${s}`,disabled:!t,onClick:()=>t?.(s),children:e})})})]})}function To({channel:e}){let[t,n]=_(Nt(e)?.number??ve(e)),[r,a]=_(Nt(e)?"inspector":"media"),i=e.layers[t];return o("div",{class:"with-side",children:[o("div",{class:"desk",children:[o("div",{class:"m\
onitors",children:[o(fi,{channel:e,number:t}),o(ni,{channel:e,layer:i,select:n}),o(pi,{channel:e})]}),o(hi,{channel:e,selected:t,select:n})]}),T.value&&o("aside",{class:"panel side","aria-label":"Insp\
ector and media",children:[o("div",{class:"tabs",children:[o(ne,{class:"tab",isOn:r==="inspector",set:()=>a("inspector"),shortcut:"I",children:"Inspector"}),o(ne,{class:"tab",isOn:r==="media",set:()=>a(
"media"),shortcut:"B",children:"Media bin"})]}),r==="inspector"?o(li,{channel:e,layer:i},t):o($n,{verb:"Cue",onPick:s=>{X(Xt(e,t,s)).then(D)}})]})]})}var Po={type:"string"},yi=({url:e="",bitrate:t})=>({type:"stream",url:e,video:{bitrate:t}}),_i=[{label:"YouTube",hint:"The stream key is in YouTube Studio, under Go live. Sending begins at once.",fields:{
key:{type:"string",title:"Stream key",format:"password"}},output:({key:e="",bitrate:t})=>({type:"stream",url:`rtmp://a.rtmp.youtube.com/live2/${e.trim()}`,video:{bitrate:t,key_interval_s:2}})},{label:"\
SRT",hint:"This address waits for a caller. To call a receiver, give its own, like srt://host:9000.",fields:{url:Po},initial:()=>({url:"srt://0.0.0.0:9000?mode=listener"}),output:yi},{label:"UDP",hint:"\
MPEG-TS to one machine, or to a multicast group like udp://239.0.0.1:5000.",fields:{url:Po},initial:()=>({url:"udp://127.0.0.1:5000"}),output:yi},{label:"HLS",hint:"Served from here, for web players a\
nd CDNs.",fields:{},output:({bitrate:e})=>({type:"hls",video:{bitrate:e}})},{label:"Record",hint:"A file in the server's recordings folder. Recording begins at once.",fields:{path:{type:"string",title:"\
File"}},initial:({name:e})=>({path:`${e}-${Ne(Date.now())}-${fe(Date.now()).replaceAll(":","")}.mp4`}),output:({path:e="",bitrate:t})=>({type:"file",path:e,video:{bitrate:t}})}];function bs(e,t){let n=t;
for(let r=2;n in e.outputs;r++)n=`${t}-${r}`;return n}function bi({channel:e,preset:t,onClose:n}){let r="key"in t.fields,a=({key:i})=>r&&!i?.trim()?[{field:"key",detail:"The stream key is missing."}]:
[];return o(Z,{title:`New output: ${t.label}`,hint:t.hint,schema:{properties:{name:Po,...t.fields,bitrate:{type:"integer",title:"Video bit rate",default:"To suit the format"}}},initial:{name:bs(e,t.label.
toLowerCase()),...t.initial?.(e)},submit:"Start output",check:i=>[..._n(i),...a(i)],call:i=>h("put",ot,{channel:e.name,output:i.name},t.output(i),rt),fieldOf:({field:i},s)=>s===412?"name":i==="url"&&r?
"key":i.replace(/^video\./,""),onClose:n})}var Ss=24*3600;async function Si(e){if(!be.value)return _e(e);let{url:t}=await H(h("post","/v1/signed-urls",{},{path:e,valid_for_s:Ss}));return t.startsWith("/")?_e(t):t}function ws(e,t){if(t.type==="\
stream"){let[,r,a]=/^srt:\/\/(?:0\.0\.0\.0|\[::\]|([^?]*))(:\d+)(?=[/?]).*\bmode=listener/.exec(t.url)??[];return{shown:t.url,copied:()=>a?`srt://${r||location.hostname}${a}`:t.url}}let{path:n}=t.type===
"hls"?h("get",`${ot}/{file}`,{channel:e.name,output:t.name,file:"index.m3u8"}):h("get","/v1/recordings/{path}",{path:t.status.file??t.path});return{shown:t.type==="file"?t.status.file??t.path:_e(n),copied:()=>Si(
n)}}function Cs({channel:e,output:t}){let{name:n,status:r}=t,[a,{shown:i,copied:s}]=[{channel:e.name,output:n},ws(e,t)],l=r.encoders.map(({name:p,width:c,height:d})=>`${p} ${c}\xD7${d}`).join(", "),u=r.
dropped_frames>0&&`${ie(r.dropped_frames,"frame")} dropped`;return o("tr",{children:[o("th",{scope:"row",children:o(k,{children:n})}),o("td",{children:o(bt,{output:t})}),o("td",{children:[o(k,{children:i}),
r.error?o("span",{class:"faulty",children:r.error}):o(k,{class:"dim small",children:[l,u].filter(Boolean).join(" \xB7 ")})]}),o("td",{class:"figure",children:Pr(r.bitrate)}),o("td",{class:"figure dim",
children:pn(r.bytes_sent)}),o("td",{children:o("div",{class:"line",children:[o(mt,{text:s,children:"Copy URL"}),o(U,{class:"quiet",dialog:p=>o(Z,{title:`Output ${n}`,hint:"Saving a change starts it af\
resh, with a gap of about a second.",schema:le({$ref:te(ee("Output")).discriminator?.mapping[t.type]},c=>c!=="type"),initial:{...t},submit:"Save",call:(c,d)=>h("patch",ot,a,Ce(d,c)),onClose:p}),children:"\
Edit\u2026"}),o(E,{class:"danger",call:h("delete",ot,a),confirm:!0,children:"Remove"})]})})]})}function wi({channel:e}){let t=Object.values(e.outputs),{path:n}=h("get",`${F}/stream.ts`,{channel:e.name});
return o("div",{class:"page",children:[o("section",{class:"panel","aria-label":"Outputs",children:[o("header",{children:[o("h2",{class:"grow",children:"Outputs"}),T.value&&o("span",{class:"dim",children:"\
Add"}),_i.map(r=>o(U,{dialog:a=>o(bi,{channel:e,preset:r,onClose:a}),children:r.label}))]}),t.length===0?o(R,{title:"This channel is sent nowhere yet",children:T.value&&o("p",{children:"Choose a kind \
of output above."})}):o("table",{class:"outputs",children:[o("thead",{children:o("tr",{children:[["Name","State","Address","Bit rate","Sent"].map(r=>o("th",{children:r})),o("td",{})]})}),o("tbody",{children:t.
map(r=>o(Cs,{channel:e,output:r},r.name))})]})]}),o("section",{class:"panel","aria-label":"Watch in a player",children:o("header",{children:[o("h2",{children:"Watch in a player"}),o(k,{class:"grow",children:_e(
n)}),o(P,{tone:e.status.viewers>0?"good":"plain",children:ie(e.status.viewers,"viewer")}),o(mt,{text:()=>Si(n),children:"Copy URL"})]})}),be.value&&o("p",{class:"dim",children:"A copied URL of this se\
rver is signed, and works for a day."})]})}var xs=["failed","feed_lost","stand_in","interrupted"];async function Es(e,t){let n=URL.createObjectURL(await(await ge(e)).blob());Object.assign(document.createElement("a"),{href:n,download:t}).click(),
setTimeout(()=>URL.revokeObjectURL(n),6e4)}function Ci({channel:e}){let[t,n]=_(""),r=t||Ne(Dt(e)),a={channel:e.name,query:{from:new Date(`${r}T00:00`).toJSON(),until:new Date(`${r}T24:00`).toJSON()}},
{value:i,refusal:s}=Ie(async u=>(await it(h("get",`${F}/as-run`,a),u)).reverse(),[r,$t(e.name).value]);return o(w,{children:[o("div",{class:"line padded",children:[o("input",{type:"date","aria-label":"\
Day",defaultValue:r,onChange:({currentTarget:u})=>n(u.value)}),o("span",{class:"grow"}),o("button",{type:"button",onClick:()=>{Es(h("get",`${F}/as-run.csv`,a),`${e.name}-${r}.csv`).catch(u=>D(M.from(u)))},
children:"Download CSV"})]}),o(B,{children:s?.message}),i?.length===0?o(R,{title:"Nothing was logged on this day",children:o("p",{children:"The log holds what a schedule has put on air."})}):o(Ct,{label:"\
As-run log",rows:i??[],height:32,keyOf:({start:u,id:p,frames:c})=>`${u} ${p} ${c}`,children:u=>o("div",{class:u.on_air?"row listed now":"row listed",children:[o("span",{class:"mark",children:u.on_air&&
o(P,{tone:"air",children:"Now"})}),o("span",{class:"figure",children:fe(u.start)}),o(k,{class:"title",children:u.title||u.source}),o(k,{class:"grow dim",children:u.detail??(u.title&&u.title!==u.source?
u.source:"")}),u.reason&&o(P,{tone:xs.includes(u.reason)?"fault":"warning",children:$(u.reason)}),o("span",{class:"dim length",children:$(u.kind)}),o("span",{class:"figure dim length",children:u.on_air?
"":G(u.duration_s)})]})})]})}var ks=2e4;function xi(e){let t=new Map;for(let n of e)(t.get(n.id)??t.set(n.id,[]).get(n.id)).push(n);return t}function Ei({id:e,title:t,start:n,end:r}){return{id:e,title:t,start:Date.parse(n),end:r?
Date.parse(r):1/0}}function ki(e){let[t,n]=[{channel:e.name},!!e.status.schedule],[r,a]=[to(e.name).value,ct(ks)],i=(c,d)=>Ie(async f=>n?c(f):void 0,[n,r,d]).value,s=i(async c=>{let d=await ge(h("get",
I,t),{signal:c});return{schedule:await d.json(),tag:d.headers.get("ETag")??""}}),l=i(c=>H(h("get",`${I}/programs`,t),c),a),u=i(c=>H(h("get",`${I}/check`,t),c),a),p=i(c=>H(h("get",`${I}/now`,t),c),$t(e.
name).value);return se(()=>{if(!n||!s)return;let c=(l??[]).map(Ei),[d,f]=[p?.now,p?.next].map(m=>m?Ei(m):void 0);return{...s,airings:c,airingsOf:xi(c),findingsOf:xi(u??[]),now:d,next:f,hasRunOut:!!p&&
!d&&!f}},[n,s,l,u,p])}var Os=500;function Ts({faults:e}){return o(w,{children:[o(B,{children:`Nothing was imported. The file has ${ie(e.length,"fault")}:`}),o("table",{class:"faults",children:o("tbody",{children:e.slice(0,
Os).map(({field:t,detail:n})=>o("tr",{children:[o("th",{scope:"row",children:t.replace("row","Row")}),o("td",{children:n.replace(/^row \d+[:,]? ?/,"")})]}))})})]})}function Mn({hint:e,route:t,initial:n={},
call:r,onClose:a}){let[i,s]=_(),[l,u]=_(n),[p,c]=_([]),[d,f]=_(!1),m=Ae.value?.paths[t]?.post?.parameters?.filter(y=>y.in==="query")??[],g=Object.fromEntries(m.map(({name:y,schema:b,description:x})=>[
y,{...b,description:x}])),v=p.filter(({field:y})=>/^row \d/.test(y));async function S(y){f(!0);let b=await X(r(i,l));if(f(!1),!b)return a();c(b.faults),(b.status===0||b.faults.some(({field:x})=>!(x in
g)))&&(y.querySelector("[type=file]").value="",s(void 0))}return o(ht,{title:"Import a file",onClose:a,children:o("form",{onSubmit:y=>{y.preventDefault(),S(y.currentTarget)},children:[o("div",{class:"\
body",tabIndex:0,children:[o("p",{class:"dim",children:e}),o("div",{class:"field",children:[o("label",{for:"imported",children:"File"}),o("input",{id:"imported",type:"file",onChange:({currentTarget:y})=>s(
y.files?.[0])})]}),o(de,{schema:{properties:g},value:l,onChange:y=>u(y),path:"",faults:p.filter(y=>!v.includes(y))}),v.length>0&&o(Ts,{faults:v})]}),o(fo,{submit:"Import",call:()=>r(i??new File([],"sc\
hedule.csv"),l),disabled:!i||d,onClose:a})]})})}function Ut(e){if(e.type!=="file"||e.folder==="recordings"||!Y.value.isWhole)return;let t=so.value.get(e.path);return t?t.error?"unplayable":void 0:"missing"}function Ht(e,t){if(Ut(e))return 0;if(e.duration_s!=
null)return e.duration_s;let n=e.type==="file"&&!e.loop&&e.folder!=="recordings"&&so.value.get(e.path);return n?n.duration_s?(Math.min(e.out_s??1/0,n.duration_s)-(e.in_s??0))/(e.speed??1):t.still_s??1/0:
1/0}var Oi=()=>!0;function Dn(e){let{rows:t,now:n,next:r,move:a,insert:i,mayMove:s=Oi,mayLand:l=Oi}=e,[u]=_({index:t.findIndex(({id:d})=>d===(n??r))}),p=d=>Be(l(d)?{media:f=>{X(i(f,d)).then(D)},row:f=>{let m=t.
findIndex(g=>g.id===f);m>=0&&s(m)&&m!==d&&X(a(m,d)).then(D)}}:{}),c=(d,f)=>f>=0&&f<=t.length&&s(d)&&l(f);return o(w,{children:[t.length===0?o("div",{class:"column grow",...p(0),children:o(R,{title:"No\
thing is listed yet",children:T.value&&o("p",{children:"Drag files here from the media bin, or import a list. The first file goes on air at once."})})}):o(Ct,{label:e.label,rows:t,height:32,keyOf:({id:d=""})=>d,
reveal:u,children:(d,f)=>o("div",{class:`row listed ${d.id===n?"now":d.id===r?"next":""}`,...s(f)&&On("row",d.id??""),...p(f),children:[o("span",{class:"mark",children:d.id===n?o(P,{tone:"air",children:"\
Now"}):d.id===r&&o(P,{tone:"cued",children:"Next"})}),e.children(d,f),o(E,{class:"quiet icon",label:"Move up",call:()=>a(f,f-1),disabled:!c(f,f-1),children:"\u2191"}),o(E,{class:"quiet icon",label:"Mo\
ve down",call:()=>a(f,f+2),disabled:!c(f,f+2),children:"\u2193"})]})}),T.value&&t.length>0&&o("div",{class:"last-drop dim",...p(t.length),children:e.hasRunOut?"The list has run out. Drop here to play \
a file at once":"Drop here to put it last"})]})}function Ti({channel:e,layer:t}){let[n,r]=[{channel:e.name,layer:t.number},t.source],a=!!r.watch,s=Ie(async p=>a?H(h("get",`${C}/items`,n),p):void 0,[r.watch,ct(3e3)]).value??r.items??[],l=s.reduce((p,c)=>p+
Ht(c,r),0),u=[a&&`Folder ${r.watch}`,ie(s.length,"item"),l>0&&l<1/0&&G(l)];return o(w,{children:[o("div",{class:"line padded wraps",children:[["loop","shuffle"].map(p=>o(E,{call:h("patch",C,n,{source:{
[p]:!r[p]}}),pressed:!!r[p],children:$(p)})),o("span",{class:"dim",children:u.filter(Boolean).join(" \xB7 ")}),o(k,{class:"grow faulty",children:t.status.error??""}),o(U,{dialog:p=>o(Z,{title:"Add an \
item",schema:{properties:{item:ee("Item")}},initial:{item:{type:"file",path:""}},submit:"Add",call:({item:c})=>h("post",`${C}/items`,n,c),fieldOf:({field:c})=>`item.${c.replace(/^source\.items\[\d+\]\./,
"")}`,onClose:p}),children:"Add item\u2026"}),o(U,{dialog:p=>o(Mn,{hint:"A CSV, M3U or ffplayout file with no start times. It replaces the list, and what is on air plays on.",route:`${C}/import`,call:(c,d)=>h(
"post",`${C}/import`,{...n,query:d},c),onClose:p}),children:"Import\u2026"})]}),o(Dn,{label:"Items",rows:s,now:t.status.item,next:t.status.next_item,hasRunOut:lt(t),mayMove:()=>!a,mayLand:()=>!a,move:(p,c)=>h(
"post",`${C}/items/{item}/move`,{...n,item:s[p].id},{before:s[c]?.id}),insert:(p,c)=>h("post",`${C}/items`,n,{type:"file",path:p,before:s[c]?.id}),children:(p,c)=>{let[d,f,m]=[Ut(p),Ht(p,r),{...n,item:p.
id??""}];return o(w,{children:[o("span",{class:"figure dim length",children:c+1}),o(k,{class:"grow",children:st(p)}),d&&o(P,{tone:"fault",children:$(d)}),o("span",{class:"figure dim length",children:f>
0&&f<1/0&&G(f)}),o(E,{class:"quiet",call:h("post",`${C}/items/{item}/jump`,m),confirm:!0,children:"Play now"}),o(E,{class:"quiet danger",call:h("delete",`${C}/items/{item}`,m),confirm:!0,disabled:a,children:"\
Remove"})]})}})]})}var Pi=Intl.DateTimeFormat().resolvedOptions().timeZone;function Ao({channel:e,plan:t,onClose:n}){let r={channel:e.name};return o(Z,{title:t?"Schedule settings":"New schedule",hint:"The schedule takes\
 over this layer. Filler plays in its gaps, and in place of what fails.",schema:le(ee("Schedule"),a=>a!=="events"),initial:t?{...t.schedule,events:void 0}:{layer:e.layers[10]?ve(e):10,time_zone:Pi},submit:t?
"Save":"Make schedule",call:(a,i)=>t?h("patch",I,r,Ce(i,a)):h("put",I,r,a,rt),onClose:n})}function Lo({channel:e,event:t,onClose:n}){let r={channel:e.name,event:t?.id??""};return o(Z,{title:t?"Edit th\
e event":"Add an event",hint:"With no start, it follows the event before it.",schema:le(ee("ScheduleEvent"),a=>a!=="id"),initial:t??{source:{type:"file",path:""}},submit:t?"Save":"Add",call:(a,i)=>t?h(
"patch",`${I}/events/{event}`,r,Ce(i,a)):h("post",`${I}/events`,r,a),fieldOf:({field:a})=>a.replace(/^events\[\d+\]\./,""),onClose:n})}function Ai({channel:e,onClose:t}){return o(Z,{title:"Override th\
e schedule",hint:"It goes on air at once, until it ends or you rejoin.",schema:ee("Override"),initial:{source:{type:"file",path:""}},submit:"Put on air",call:n=>h("post",`${I}/override`,{channel:e.name},
n),onClose:t})}function Ro({channel:e,plan:t,onClose:n}){let r=t?.schedule.time_zone??"UTC";return o(Mn,{hint:`A CSV, M3U or ffplayout file. Merge replaces only the stretch of time that it covers.${t?
"":" The schedule takes over layer 10."}`,route:`${I}/import`,initial:{mode:"merge",time_zone:r==="UTC"?Pi:r},call:(a,i)=>h("post",`${I}/import`,{channel:e.name,query:i},a),onClose:n})}function qt(e){return!!(e.start??e.repeat)}function Li(e,t,n){let r=e.findIndex(({id:i})=>i===t);if(n>r)return!0;let a=e.findLastIndex((i,s)=>s<=r&&qt(i));return a>0&&n<=a}function $o(e,t,n){let[r,a]=[
e[t],e[0]],i=e.toSpliced(t,1);return n>0||t===0?i.toSpliced(n>t?n-1:n,0,r):[{...r,start:a.start,repeat:a.repeat},{...a,start:void 0,repeat:void 0},...i.slice(1)]}function Ri(e,t,n){return $o([...e,t],
e.length,n)}var Ps={gap:"warning",overlap:"warning",trim:"warning",missing:"fault",unplayable:"fault"};function As({channel:e}){let[t,n]=[{channel:e.name},e.status.schedule?.mode];return o(w,{children:[o(E,{class:"\
take",call:h("post",`${I}/take`,t),confirm:!0,shortcut:"T",children:"Take next"}),o(E,{call:h("post",`${I}/hold`,t),pressed:n==="hold",disabled:n==="hold",children:"Hold"}),o(E,{call:h("post",`${I}/sk\
ip`,t),confirm:!0,children:"Skip"}),o(E,{call:h("post",`${I}/rejoin`,t),confirm:!0,children:"Rejoin"}),o(U,{dialog:r=>o(Ai,{channel:e,onClose:r}),children:"Override\u2026"})]})}function Ls({channel:e,
plan:t,event:n,edit:r}){let[a,i]=[n.id??"",Dt(e)],s=t.airingsOf.get(a)??[],l=[t.now,t.next].find(c=>c?.id===a)??s.find(({end:c})=>c>i)??s.at(-1),u=l?.start??n.start,p=new Map(t.findingsOf.get(a)?.map(
c=>[c.kind,c.detail]));return o(w,{children:[o("span",{class:qt(n)?"figure start hard":"figure start dim",title:qt(n)?"A hard start":"It follows on",children:u?Mt(u,i):n.repeat?.time}),o(k,{class:l&&l.
end<=i?"title dim":"title",children:n.title||ue(n.source)}),o(k,{class:"grow dim",children:n.title?ue(n.source):""}),n.repeat&&o(P,{tone:"plain",children:"Repeats"}),[...p].map(([c,d])=>o(P,{tone:Ps[c],
title:d,children:$(c)})),o("span",{class:"figure dim length",children:l&&l.end<1/0&&G((l.end-l.start)/1e3)}),T.value&&o("button",{type:"button",class:"quiet",onClick:r,children:"Edit\u2026"}),o(E,{class:"\
quiet danger",call:h("delete",`${I}/events/{event}`,{channel:e.name,event:a}),confirm:!0,children:"Remove"})]})}function Rs({channel:e,plan:t}){let[n,r]=[{channel:e.name},t.schedule.events??[]],[a,i]=_(
null),[s,l]=_(!1),u=se(()=>r.filter(({id:m=""})=>t.findingsOf.has(m)),[t]),p=s&&u.length>0,c=m=>!p&&Li(r,t.now?.id,m),d=m=>h("patch",I,n,{events:m},{"If-Match":t.tag});function f(m,g){let v={source:{type:"\
file",path:m}};return g<r.length?d(Ri(r,v,g)):h("post",`${I}/events`,n,v)}return o(w,{children:[o("div",{class:"line padded wraps",children:[o(As,{channel:e}),o("span",{class:"dim figure",children:ie(
r.length,"event")}),u.length>0&&o(ne,{isOn:s,set:l,class:"caution",children:[u.length.toLocaleString("en")," to check"]}),o("div",{class:"line last",children:[o(U,{dialog:m=>o(Lo,{channel:e,onClose:m}),
children:"Add event\u2026"}),o(U,{dialog:m=>o(Ro,{channel:e,plan:t,onClose:m}),children:"Import\u2026"}),o(U,{class:"quiet",dialog:m=>o(Ao,{channel:e,plan:t,onClose:m}),children:"Filler and zone\u2026"})]})]}),
e.status.schedule?.last_error&&o(k,{class:"faulty padded-across",children:`Last fault: ${e.status.schedule.last_error}`}),o(Dn,{label:"Events",rows:p?u:r,now:t.now?.id,next:t.next?.id,mayMove:m=>!qt(r[m])&&
c(m),mayLand:c,hasRunOut:t.hasRunOut,move:(m,g)=>d($o(r,m,g)),insert:f,children:m=>o(Ls,{channel:e,plan:t,event:m,edit:()=>i(m)})},`${p} ${!!(t.now??t.next)}`),a&&o(Lo,{channel:e,event:a,onClose:()=>i(
null)})]})}function $i({channel:e,plan:t}){return t?o(Rs,{channel:e,plan:t}):e.status.schedule?o(R,{title:"Reading the schedule\u2026"}):o(R,{title:"This channel has no schedule",children:[o("p",{children:"\
A schedule plays events at set times, and fills the gaps. For clips one after another, a playlist is enough."}),o("div",{class:"line",children:[o(U,{class:"primary",dialog:n=>o(Ao,{channel:e,onClose:n}),
children:"New schedule\u2026"}),o(U,{dialog:n=>o(Ro,{channel:e,onClose:n}),children:"Import\u2026"})]})]})}var Mi=250;function Di(e,t){let n=t/Mi,r=[];for(let a of e){let[i,s]=[r.at(-1),a.end-a.start<n&&a.kind==="plain"?"many":a.kind];i?.kind===s&&a.end-a.start<n&&a.start-i.end<n?i.end=a.end:r.push({...a,kind:s,
title:s==="many"?"Short events":a.title})}return r}function Ni(e,t,n,r){let a=[],i=e.schedule.filler?"Gap: filler":"Gap",s=e.airings[0]?Math.min(e.airings[0].start,t):t;for(let{id:l,title:u,start:p,end:c}of e.
airings){if(p>=r)break;p-s>100&&a.push({title:i,start:s,end:p,kind:"gap"});let d=e.findingsOf.get(l)?.some(({kind:g})=>g==="missing"||g==="unplayable"),f=l===e.now?.id&&e.airingsOf.get(l).findLast(g=>g.
start<=t+100)?.start===p,m=l===e.next?.id&&e.airingsOf.get(l).find(g=>g.start>t)?.start===p;a.push({title:u,start:p,end:c,kind:d?"missing":f?"now":m?"next":"plain"}),s=Math.max(s,c)}return a.push({title:i,
start:s,end:r,kind:"gap"}),a.filter(({start:l,end:u})=>u>n&&l<r)}function Fi(e,t,n){let[r,{item:a,state:i}]=[t.source,t.status],[s,l,u]=[r.items??[],dn(e),Fe(e,t)];if(!a||i==="ended")return[];let p=u?
l-(u.position-u.from)*1e3:l,c=u?l+u.left*1e3:1/0,d=[{title:ye(e,t),start:p,end:c,kind:"now"}],f=s.findIndex(({id:m})=>m===a);if(f<0||r.shuffle)return d;for(;c<n&&d.length<20*Mi&&(++f<s.length||r.loop);){
let m=s[f%s.length],g=c+Ht(m,r)*1e3,v=!d.some(({kind:S})=>S==="next");d.push({title:st(m),start:c,end:g,kind:Ut(m)?"missing":v?"next":"plain"}),c=g}return d}var Mo=6e4,Ii=[{label:"10 min",minutes:10,every:1},{label:"1 h",minutes:60,every:10},{label:"6 h",minutes:360,every:60},{label:"24 h",minutes:1440,every:180}],$s=.15;function Ji({channel:e,plan:t,playlists:n}){
let[r,a]=_(),i=r??Ii[e.status.schedule?1:0],[s,l]=_(null),[u,p,c]=[dn(e),i.minutes*Mo,i.every*Mo],d=s??u-p*$s,f=d+p,m=b=>Math.min(100,Math.max(0,(b-d)/p*100)),g=new Date(d).getTimezoneOffset()*Mo,v=Math.
ceil((d-g)/c)*c+g,S=Array.from({length:Math.ceil((f-v)/c)},(b,x)=>v+x*c),y=n.map(b=>[`Playlist ${b.number}`,Fi(e,b,f).filter(({end:x})=>x>d)]);return t&&y.unshift(["Schedule",Ni(t,u,d,f)]),y.length===
0&&y.push(["Nothing planned",[]]),o("section",{class:"panel","aria-label":"Timeline",children:[o("header",{children:[o("h2",{children:"Timeline"}),o("span",{class:"grow dim clipped",children:s!==null&&
`From ${Mt(d,u)}`}),o("div",{class:"segments",children:[o("button",{type:"button","aria-label":"Earlier",onClick:()=>l(d-p/2),children:"\u2039"}),o(ne,{isOn:s===null,set:()=>l(null),children:"Now"}),o(
"button",{type:"button","aria-label":"Later",onClick:()=>l(d+p/2),children:"\u203A"})]}),o("div",{class:"segments",children:Ii.map(b=>o(ne,{isOn:b===i,set:()=>a(b),children:b.label}))})]}),o("div",{class:"\
timeline",children:[o("span",{}),o("div",{class:"ruler",children:S.map(b=>o("span",{style:{left:`${m(b)}%`},children:fe(b).slice(0,5)}))}),y.map(([b,x])=>o(w,{children:[o("span",{class:"dim",children:b}),
o("div",{class:"lane",children:[Di(x,p).map(({title:A,start:Q,end:N,kind:V})=>o("div",{class:`block ${V}`,style:{left:`${m(Q)}%`,width:`${m(N)-m(Q)}%`},title:`${Mt(Q,u)} ${A}${V==="missing"?" (cannot \
play)":""}`,children:m(N)-m(Q)>3&&o("span",{children:A})})),u>d&&u<f&&o("i",{class:"needle",style:{left:`${m(u)}%`}})]})]}))]})]})}function Xi({channel:e}){gt();let t=ki(e),n=ae(e).filter(({source:c})=>c?.type==="playlist"),[r,a]=_(e.status.schedule?"schedule":n[0]?.number??"schedule"),i=n.find(({number:c})=>c===r),s=!i&&r!=="log",
[l,u]=[{channel:e.name},ve(e)];function p(c){let d={type:"file",path:c};return i?h("post",`${C}/items`,{...l,layer:i.number},d):h("post",`${I}/events`,l,{source:d})}return o("div",{class:"with-side",children:[
o("div",{class:"desk",children:[o(Ji,{channel:e,plan:t,playlists:n}),o("section",{class:"panel grow","aria-label":"Lists",children:[o("div",{class:"tabs",children:[o(ne,{class:"tab",isOn:s,set:()=>a("\
schedule"),children:"Schedule"}),n.map(({number:c})=>o(ne,{class:"tab",isOn:r===c,set:()=>a(c),children:["Playlist ",c]},c)),o(ne,{class:"tab",isOn:r==="log",set:()=>a("log"),children:"As-run log"}),o(
"span",{class:"grow"}),o(E,{class:"quiet",call:h("put",C,{...l,layer:u},{source:{type:"playlist"}},{"If-None-Match":"*"}),onReply:c=>c?D(c):a(u),children:"New playlist"})]}),s&&o($i,{channel:e,plan:t}),
i&&o(Ti,{channel:e,layer:i},i.number),r==="log"&&o(Ci,{channel:e})]})]}),T.value&&o("aside",{class:"panel side","aria-label":"Media bin",children:[o("header",{children:o("h2",{children:"Media bin"})}),
o($n,{verb:(i?lt(i):t?.hasRunOut)?"Play":"Add",onPick:i||s&&t?c=>{X(p(c)).then(D)}:void 0})]})]})}var Bi=new Map(Object.entries({live:To,rundown:Xi,graphics:ii,outputs:wi}));function Do(){return le(ee("ChannelDocument"),e=>!["layers","outputs","schedule"].includes(e))}function Ms({channel:e}){let t={
channel:e.name};return o(w,{children:[o(U,{class:"quiet",dialog:n=>o(Z,{title:`Settings of ${e.name}`,hint:"A change of format, transfer, audio channels, clock or epoch restarts its streams.",schema:Do(),
initial:{...e},submit:"Save",call:(r,a)=>h("patch",F,t,Ce(a,r)),unfolded:!0,onClose:n}),children:"Settings"}),Lt.value&&o(U,{class:"quiet",dialog:n=>o(Z,{title:`Delete ${e.name}`,hint:"It goes off air\
 at once, and its layers, outputs, schedule and as-run log are lost. Type its name to go on.",schema:{properties:{name:{type:"string"}}},initial:{},submit:"Delete channel",check:({name:r})=>r===e.name?
[]:[{field:"name",detail:"That is not its name."}],call:()=>h("delete",F,t),onClose:n,onDone:()=>location.hash="#/"}),children:"Delete\u2026"})]})}function Ui({name:e,view:t="live"}){let n=me.value??[],
[r,a]=[n.find(i=>i.name===e),Bi.get(t)??To];return r?o(w,{children:[o("div",{class:"bar channel-bar",children:[o("select",{"aria-label":"Channel",value:e,onChange:({currentTarget:i})=>location.hash=ut(
i.value,t),children:n.map(({name:i})=>o("option",{children:i},i))}),o("nav",{"aria-label":"Views of the channel",children:[...Bi.keys()].map((i,s)=>o(dt,{href:ut(e,i),isCurrent:i===t,shortcut:String(s+
1),children:$(i)}))}),o("div",{class:"badges grow",children:[o(Sn,{channel:r}),Object.values(r.outputs).map(i=>o(bt,{output:i,named:!0}))]}),o("span",{class:"dim clipped",children:fn(r)}),o(Ms,{channel:r})]}),
o(a,{channel:r})]}):o(R,{title:`There is no channel ${e}`,children:o("a",{href:"#/",children:"Go to the overview"})})}function Ds({video:e,audio:[t]}){let[n=0,r=1]=e?.rate?.split("/").map(Number)??[],a=n?`${e?.interlaced?"i":"p"} ${Number((n/r).toFixed(2))}`:"";return[e&&`${e.width}\xD7${e.height}${a} ${e.codec}${e.alpha?
" alpha":""}`,t&&`${t.channels} ch ${t.codec}`].filter(Boolean).join(" \xB7 ")}function Ns({folder:e,set:t}){let{files:n}=Y.value,r=se(()=>{let a=n.flatMap(({path:i})=>[...i.matchAll(/\//g)].map(({index:s})=>i.
slice(0,s+1)));return[...new Set(a)].sort()},[n]);return o(w,{children:[o("input",{type:"search","aria-label":"Folder",placeholder:"All folders",title:"Shows this folder, and uploads into it. Type a n\
ame for a new one.",list:"folders",value:e,onInput:({currentTarget:a})=>t(a.value)}),o("datalist",{id:"folders",children:r.map(a=>o("option",{value:a}))})]})}function Fs({channel:e}){let t=n=>Be({media:r=>{
X(Cn(e,n,r)).then(D)}});return o("section",{class:"targets","aria-label":e.name,children:[o("h3",{class:"clipped",children:e.name}),ae(e).reverse().map(n=>o("div",{class:"line",...t(n.number),children:[
o("span",{class:"figure dim",children:n.number}),o(k,{class:"grow",children:n.source?.type==="playlist"?ue(n.source):ye(e,n)}),n.next&&o(P,{tone:"cued",children:ue(n.next.source)})]},n.number)),o("div",
{class:"line dim",...t(ve(e)),children:"New layer"})]})}function Hi(){let[e,t]=_(""),[n,r]=_(""),a=Tn(e,n&&n.replace(/\/?$/,"/"));return o("div",{class:"with-side",children:[o("section",{class:"panel",
"aria-label":"Media",children:[o("header",{children:[o("h2",{children:"Media"}),o(Ns,{folder:n,set:r}),o(Pn,{value:e,set:t}),o("span",{class:"dim figure",children:ie(a.length,"file")+(Y.value.isWhole?
"":"\u2026")}),o(Ln,{folder:n})]}),o(Rn,{folder:n,children:o(An,{files:a,children:i=>o(w,{children:[o(k,{class:"dim facts",children:i.error??Ds(i)}),o("span",{class:"figure dim length",children:pn(i.size_bytes)}),
Te.value&&o(E,{class:"quiet danger",label:`Delete ${i.path}`,call:h("delete","/v1/media/{path}",{path:i.path}),confirm:!0,onReply:s=>s?D(s):void It(),children:"Delete"})]})})})]}),T.value&&o("aside",{
class:"panel side","aria-label":"Layers to drop on",children:[o("header",{children:o("h2",{children:"Drop on a layer"})}),o("div",{class:"scrolls",tabIndex:0,children:[me.value?.length===0&&o("p",{class:"\
padded dim",children:"No channels yet."}),me.value?.map(i=>o(Fs,{channel:i},i.name))]})]})]})}var Is=80;function qi(){return!Lt.value||pe.value?.channels?null:o(U,{class:"primary",shortcut:"N",dialog:e=>o(Z,{title:"New channel",schema:{properties:{name:{type:"string"},...Do().properties}},initial:{},
submit:"Make channel",check:_n,call:({name:t="",...n})=>h("put",F,{channel:t},n,rt),fieldOf:({field:t},n)=>n===412?"name":t,onClose:e,onDone:({name:t})=>location.hash=ut(t)}),children:"New channel"})}
function Js({channel:e,among:t}){let[n,r]=[Nt(e),Object.values(e.outputs)],a=r.some(({status:s})=>s.state==="running")||e.status.viewers>0,i=h("get",`${F}/preview.jpg`,{channel:e.name,query:{height:t>
6?180:360}});return o("li",{children:o("a",{class:a?"card panel on-air":"card panel",href:ut(e.name),children:[o("div",{class:"line",children:[o("h3",{class:"clipped grow",children:e.name}),o("span",{
class:"dim clipped",children:fn(e)})]}),o("div",{class:"screen",children:[o(xe,{path:i.path,label:"Program",rate:Math.min(15,Is/t),children:o("div",{class:"badges",children:o(Sn,{channel:e})})}),o(wt,
{channel:e.name,bars:e.audio_channels??2})]}),o("div",{class:"line",children:[o(k,{class:"grow",children:n?ye(e,n):"Nothing plays"}),n&&o(St,{channel:e,layer:n})]}),o("div",{class:"badges",children:[r.
map(s=>o(bt,{output:s,named:!0})),r.length===0&&o("span",{class:"dim",children:"No outputs"})]})]})})}function ji({channels:e}){let t=e.length;return t===0?o(R,{title:"No channels yet",children:[Lt.value?
o("ol",{children:[o("li",{children:"Make a channel."}),o("li",{children:"Upload a clip, and drag it onto a layer to cue it."}),o("li",{children:"Press Take to put it on air."}),o("li",{children:"Add a\
n output to send it somewhere."})]}):o("p",{children:"An admin can make one, or give your token access to one."}),o(qi,{})]}):o("div",{class:"page",children:[o("div",{class:"line",children:[o("h2",{class:"\
grow",children:ie(t,"channel")}),o(qi,{})]}),o("ul",{class:t>6?"cards many":"cards",children:e.map(n=>o(Js,{channel:n,among:t},n.name))})]})}function No({text:e=""}){let t=r=>r.split("`").map((a,i)=>i%2?o("code",{children:a}):a),n=(r,a)=>a%2?o("div",{class:"command",children:[o("pre",{children:r.trim()}),o(mt,{text:()=>r.trim(),children:"C\
opy"})]}):r.split(`

`).filter(i=>i.trim()).map(i=>o("p",{children:t(i)}));return o(w,{children:e.split(/```\w*/).map(n)})}function Wi(e){let{enum:t,type:n,items:r,oneOf:a,properties:i,nullable:s}=te(e),l=e.$ref??e.oneOf?.
find(({$ref:p})=>p)?.$ref,u=r?`list of ${Wi(r)}`:l&&(i||a)?no(l):n??"any";return`${t?.map(oe).join(" | ")??u}${s?" | null":""}`}function Nn({name:e,schema:t,note:n}){let{default:r,minimum:a,maximum:i,
description:s}=te(t),l=i===void 0?a!==void 0&&`from ${a}`:`${a===void 0?"up":a} to ${i}`,u=[Wi(t),n,l,r!=null&&`default ${oe(r)}`];return o("div",{class:"term",children:[o("code",{children:e}),o("div",
{children:[o("span",{class:"dim",children:u.filter(Boolean).join(" \xB7 ")}),o(No,{text:s}),o(zi,{schema:t})]})]})}function zi({schema:e}){let{properties:t,required:n,oneOf:r,items:a,additionalProperties:i}=te(
e),s=a??(typeof i=="object"&&!t?i:void 0);return s?o(zi,{schema:s}):!t&&!r?null:o(Je,{label:t?"Fields":"One of",faults:[],children:[r?.map(l=>o(Nn,{name:oe(te(l).properties?.type?.enum?.[0]??""),schema:l})),
Object.entries(t??{}).map(([l,u])=>o(Nn,{name:l,schema:u,note:n?.includes(l)?"required":void 0}))]})}function Xs({method:e,path:t,operation:n}){let[r,a]=_(!1),i=Object.entries(n.responses).filter(([l])=>l!==
"default"),s=[...n.requestBody?[["Body",n.requestBody]]:[],...i];return o("details",{class:"route",onToggle:({currentTarget:l})=>a(l.open),children:[o("summary",{children:[o("b",{class:`method ${e}`,children:e.
toUpperCase()}),o("code",{children:t}),o("span",{class:"dim",children:n.summary})]}),r&&o("div",{class:"padded",children:[o(No,{text:n.description}),n.parameters?.map(({name:l,schema:u,description:p,...c})=>o(
Nn,{name:l,schema:{...u,description:p},note:`in the ${c.in}`})),s.map(([l,{content:u={},description:p}])=>{let[c,{schema:d={}}={}]=Object.entries(u)[0]??[];return o(Nn,{name:l,schema:c?{...d,description:p}:
{type:"no body",description:p},note:c})})]})]})}function Ki(){let[e,t]=_(""),{info:n,paths:r}=Ae.value,a=e.toLowerCase().split(/\s+/),i=Object.entries(r).flatMap(([l,u])=>Object.entries(u).map(([p,c])=>({
method:p,path:l,operation:c}))).filter(({method:l,path:u,operation:p})=>a.every(c=>`${l} ${u} ${p.summary}`.toLowerCase().includes(c))),s=({operation:l})=>l.tags?.[0]??"other";return o("div",{class:"p\
age reference",children:[o("div",{class:"line",children:[o("h2",{class:"grow",children:["API of Lamina ",n.version]}),o("input",{type:"search","aria-label":"Search routes",placeholder:"Search",onInput:({
currentTarget:l})=>t(l.value)}),o("a",{href:"openapi.yaml",children:"openapi.yaml"})]}),o("div",{class:"dim",children:o(No,{text:n.description})}),i.length===0&&o(R,{title:"No route matches"}),[...new Set(
i.map(s))].map(l=>o("section",{class:"panel",children:[o("header",{children:o("h3",{children:$(l)})}),i.filter(u=>s(u)===l).map(u=>o(Xs,{...u},u.method+u.path))]},l))]})}function Vi({reason:e}){let[t,n]=_(e);async function r(a){let i=a.get("token").trim();if(!/^[ -~]+$/.test(i))return n("A token has only ASCII characters.");try{await H(h("get","/v1/me",{},void 0,{Authorization:`\
Bearer ${i}`})),ln(i,a.has("remember"))}catch(s){let l=M.from(s);n(l.status===401?"The server does not know this token.":l.message)}}return o("main",{class:"sign-in",children:o("form",{class:"panel",onSubmit:a=>{
a.preventDefault(),r(new FormData(a.currentTarget))},children:[o("h1",{children:[o("img",{src:"console/icon.svg",alt:""})," Lamina"]}),o("label",{for:"token",children:"Token"}),o("input",{id:"token",name:"\
token",type:"password",autocomplete:"current-password",required:!0,autofocus:!0}),o(B,{children:t}),o("label",{class:"line",children:[o("input",{name:"remember",type:"checkbox"})," Stay signed in on t\
his computer"]}),o("button",{type:"submit",class:"primary",children:"Sign in"}),o("p",{class:"dim",children:["On the server, ",o("code",{children:"lamina token NAME --role operator"})," makes one."]})]})})}var Bs=new Intl.DateTimeFormat("en",{timeZoneName:"short"});function Us(){let e=mn.value&&Date.now();return o("span",{class:"clock",children:[fe(e)," ",o("small",{children:Bs.formatToParts(e).at(-1)?.
value})]})}function Hs(){let[e]=Ft.value;return o("header",{class:"bar",children:[o("h1",{children:[o("img",{src:"console/icon.svg",alt:""})," Lamina"]}),o("nav",{"aria-label":"Server",children:[o(dt,
{href:"#/",isCurrent:!e,shortcut:"0",children:"Overview"}),o(dt,{href:"#/media",isCurrent:e==="media",children:"Media"}),o(dt,{href:"#/api",isCurrent:e==="api",children:"API"})]}),o("span",{class:"gro\
w"}),o(Nr,{}),be.value&&o(w,{children:[o(k,{class:"dim",children:[pe.value?.name,pe.value?.role].filter(Boolean).join(" \xB7 ")}),o("button",{type:"button",class:"quiet",onClick:()=>ln(null),children:"\
Sign out"})]}),o(Us,{})]})}function qs(){let e=ro.value;return o("footer",{class:et.value?"status refused":"status",children:[o("span",{class:"grow",role:"alert",children:et.value}),et.value&&o("butto\
n",{type:"button",class:"quiet",onClick:()=>et.value=null,children:"Dismiss"}),e&&o(w,{children:[o("code",{class:"clipped dim",children:[e.method," ",e.path]}),o(ft,{call:()=>e})]})]})}function js(){let[
e,t,n]=Ft.value,[r]=ur();return r?o(R,{title:"This view could not be shown",children:"What is on air is not affected. Reload the page."}):!me.value||!Ae.value?o(R,{title:"Connecting\u2026"}):e==="chan\
nels"&&t?o(Ui,{name:t,view:n},t):e==="media"?o(Hi,{}):e==="api"?o(Ki,{}):o(ji,{channels:me.value})}function Gi(){if(Ye.value!==null)return o(Vi,{reason:Ye.value});let e=re.value;return o("div",{class:"\
app",children:[o(Hs,{}),o("main",{children:[e&&o("p",{class:"lost",role:"alert",children:[o("strong",{children:"No connection to the server"})," since ",fe(e),". What you see is from before then. Tryi\
ng again\u2026"]}),!e&&me.value?.some(({status:t})=>t.alarms.includes("not_stored"))&&o("p",{class:"lost",role:"alert",children:[o("strong",{children:"The server cannot write to its disk."})," Changes\
 go on air, but a restart would lose them. They are stored as soon as there is room."]}),o("fieldset",{class:"view",disabled:e!==null,children:o(js,{},Ft.value.slice(0,2).join("/"))})]}),o(qs,{}),o($r,
{})]})}Er();kr();for(let e of["dragover","drop"])addEventListener(e,t=>t.dataTransfer?.types.includes("Files")&&t.preventDefault());Yo(o(Gi,{}),document.body);
