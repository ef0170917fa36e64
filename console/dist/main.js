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
var O,Io,Jn,$e,Nn,zt,Jo,jt,Xo,Xn,Fn,Bo,xt=Symbol.for("pv"),Gt={},Kt=[],Ki=/^m(i|n|o|s|text|space)$/,Uo=Array.isArray,Bn=Kt.slice,He=Object.assign;function Ue(e){e&&e.parentNode&&e.remove()}function Ho(e,t,n){
var r,a,i,s={},l=arguments.length;for(i in t)i=="key"?r=t[i]:i=="ref"&&typeof e!="function"?a=t[i]:s[i]=t[i];return l>2&&(s.children=l>3?Bn.call(arguments,2):n),Ct(e,s,r,a,null)}function Ct(e,t,n,r,a){var i={type:e,props:t,key:n,ref:r,__k:null,__:null,__b:0,__e:null,__c:null,constructor:xt,__v:a||++Io,__i:-1,__u:0};return!a&&O.vnode&&O.vnode(i),i}function S(e){return e.children}function et(e,t){this.props=e,this.context=t,this.__g=0}function qe(e,t){if(t!=null){for(var n;t<e.__k.length;t++)if((n=e.__k[t])&&n.__e)return n.__e;if(typeof e.type!=
"function"||e.props.__P)return null}return e.__&&qe(e.__,e.__i+1)}function In(e){(8&e.__g||(e.__g|=8,$e.push(e),zt++))&&Nn==O.debounceRendering||((Nn=O.debounceRendering)||queueMicrotask)(qo)}function qo(){
try{for(var e,t,n,r,a,i,s,l=1;$e.length;)if(O.__k&&O.__k(),$e.length>l&&$e.sort(Jo),e=$e.shift(),l=$e.length,e&&8&e.__g&&(a=e.__P)&&(r=(t=e.__v).__e,i=[],s=[],(n=He({constructor:xt},t)).__v=t.__v+1,O.
vnode&&O.vnode(n),Un(a,n,t,e.__n,a.namespaceURI,32&t.__u?[r]:null,i,r||qe(t),32&t.__u,s),n.__v=t.__v,n.__.__k[n.__i]=n,Go(i,n,s),t.__=t.__e=null,n.__e!=r))for(;(n=n.__)&&n.__c&&!n.props.__P;)n.__e=null,
n.__k.some(function(u){return u&&(n.__e=u.__e)})}finally{(zt=$e.length)&&(Nn||queueMicrotask)(qo)}}function jo(e,t,n,r,a,i,s,l,u,p,c){var f,d,m,g,_,w,v,b=r.__k||Kt;for(Uo(t)||(t=[t]),u=Vi(n,t,b,u,w=t.
length),f=0;f<w;f++)(m=n.__k[f])!=null&&(d=~m.__i&&b[m.__i]||Gt,m.__i=f,v=Un(e,m,d,a,i,s,l,u,p,c),g=m.__e,(d.ref!=m.ref||8&d.__u)&&(d.ref&&Hn(d.ref,null,m,d),m.ref&&c.push(m.ref,m.__c||g,m)),_=_||g,!(4&
m.__u)||m.__v&&u&&u==d.__e&&typeof m.type=="function"?typeof m.type=="function"&&v!==void 0?u=v:g&&(u=g.nextSibling):u=Wo(m,u,e,!d.__v),d.__&&(d.__=d.__e=null),m.__u&=-21);return n.__e=_,u}function Vi(e,t,n,r,a){
var i,s,l,u,p,c,f,d,m,g=n.length,_=g,w=0,v=0,b=e.__k=Array(a);for(i=0;i<a;i++)(s=t[i])!=null&&typeof s!="boolean"&&typeof s!="function"?(typeof s!="object"||s.constructor===String?s=b[i]=Ct(null,s):Uo(
s)?s=b[i]=Ct(S,{children:s}):s.constructor===xt&&s.__b?s=b[i]=Ct(s.type,s.props,s.key,s.ref,s.__v):b[i]=s,u=i+w,s.__=e,s.__b=e.__b+1,l=null,~(p=s.__i=Yi(s,n,u,_))&&(_--,(l=n[p])&&(l.__u|=2)),l&&l.__v?
(s.__u|=16,p==u-1?w--:p==u+1?w++:p!=u&&(p>u?w--:w++,v=1)):(~p||(a>g?w--:a<g&&w++),typeof s.type!="function"&&(s.__u|=4))):b[i]=null;if(v){for(c=[],f=[],i=0;i<a;i++)if((s=b[i])&&16&s.__u){for(w=0,d=c.length;w<
d;)c[m=w+d>>1]<s.__i?w=m+1:d=m;c[w]=s.__i,f[i]=w+1}for(w=c.length;i--;)f[i]&&(f[i]==w?w--:b[i].__u|=4)}if(_)for(i=0;i<g;i++)!(l=n[i])||2&l.__u||(l.__e==r&&(r=qe(l)),qn(l,l));return r}function Wo(e,t,n,r){
var a,i,s,l,u;if(typeof e.type=="function"){if(e.props.__P)return t;if(a=e.__k)for(i=0;i<a.length;i++)(s=a[i])&&(s.__=e,t=Wo(s,t,n,!1));return t}for(t&&!t.parentNode&&(t=qe(e))&&!t.parentNode&&(t=null),
l=e.__e,u=t;u&&u.nodeType==8;)u=u.nextSibling;for(l!=u&&(!r&&n.moveBefore&&l.parentNode?n.moveBefore(l,t):n.insertBefore(l,t||null)),t=l;(t=t&&t.nextSibling)&&t.nodeType==8&&!t.data.startsWith("$s");)
;return t}function Yi(e,t,n,r){var a,i=e.key,s=e.type,l=t[n],u=l&&!(2&l.__u);if(l===null&&i==null||u&&i==l.key&&s==l.type)return n;if(r>(u?1:0)){for(a=n-1;a>=0;a--)if((l=t[a])&&!(2&l.__u)&&i==l.key&&s==l.type)return a;
for(a=n+1;a<t.length;a++)if((l=t[a])&&!(2&l.__u)&&i==l.key&&s==l.type)return a}return-1}function Fo(e,t,n){n==null&&(n=""),t[0]=="-"?e.setProperty(t,n):e[t]=n}function qt(e,t,n,r,a){var i,s;if(t=="sty\
le")if(typeof n=="string")e.style.cssText=n;else{if(typeof r=="string"&&(e.style.cssText=r=""),r)for(t in r)n&&t in n||Fo(e.style,t);if(n)for(t in n)r&&n[t]===r[t]||Fo(e.style,t,n[t])}else if(t[0]=="o"&&
t[1]=="n")typeof n!="function"&&(n=null),(e.__e||(e.__e={}))[t]=n,n&&typeof r=="function"||(s=Fn[t]||(Fn[t]=Zi(t)),(e.__a||(e.__a={}))[t]=Xn,i=t!=(t=t.replace(Xo,"$1")),(t=t.slice(2))[0]<"a"&&(t=t.toLowerCase()),
n?e.addEventListener(t,s,i):e.removeEventListener(t,s,i));else{if(a=="http://www.w3.org/2000/svg")t=t.replace(/xlink(H|:h)/,"h").replace(/sName$/,"s");else if(t!="width"&&t!="height"&&t!="href"&&t!="l\
ist"&&t!="form"&&t!="tabIndex"&&t!="download"&&t!="rowSpan"&&t!="colSpan"&&t!="role"&&t!="popover"&&t in e)try{return void(e[t]=n??"")}catch{}if(typeof n=="function")return;n==null||n===!1&&t[4]!="-"?
e.removeAttribute(t):e.setAttribute(t,t=="popover"&&n==1?"":n)}}function Zi(e){return function(t){var n=this.__e;if(n){if(n=n[e],t[jt]==null)t[jt]=Xn++;else if(t[jt]<this.__a[e])return;return n(O.event?
O.event(t):t)}}}function Un(e,t,n,r,a,i,s,l,u,p){var c,f,d,m,g,_,w,v,b,x,A,Z,N,z,Ee,Do,Re,Be,ke=t.type;if(t.constructor!==xt)return null;128&n.__u&&(u=32&n.__u,c=n.__c.__z)&&(t.__u|=u,f=i=[],c.nodeType==
8?l=Wt(c,i):i.push(c),l=i[0]||l),(c=O.__b)&&c(t);e:if(typeof ke=="function"){d=s.length;try{if(v=t.props,b=(c=ke.prototype)&&c.render,x=(c=ke.contextType)&&r[c.__c],A=c?x?x.props.value:c.__:r,(m=n.__c)?
(t.__c=m,2&m.__g&&(m.__g|=1)):(b?t.__c=m=new ke(v,A):(t.__c=m=new et(v,A),m.constructor=ke,m.render=ea),x&&x.sub(m),m.state||(m.state={}),m.__n=r,m.__g|=8,m.__h=[],m.__k=[]),b&&(m.__s||(m.__s=m.state),
ke.getDerivedStateFromProps&&(m.__s==m.state&&(m.__s=He({},m.__s)),He(m.__s,ke.getDerivedStateFromProps(v,m.__s)))),g=m.props,_=m.state,m.__v=t,n.__c){if(v!==g&&b&&!ke.getDerivedStateFromProps&&m.componentWillReceiveProps&&
m.componentWillReceiveProps(v,A),t.__v==n.__v&&!(8&m.__g)||!(4&m.__g)&&m.shouldComponentUpdate&&m.shouldComponentUpdate(v,m.__s,A)===!1){t.__v!=n.__v&&(m.props=v,m.state=m.__s,m.__g&=-9),t.__e=n.__e,t.
__k=n.__k,t.__k.some(function(fe){fe&&(fe.__=t)}),Kt.push.apply(m.__h,m.__k),m.__k=[],m.__h.length&&s.push(m),l=qe(n);break e}m.componentWillUpdate&&m.componentWillUpdate(v,m.__s,A),b&&m.componentDidUpdate&&
m.__h.push(function(){m.componentDidUpdate(g,_,w)})}else b&&!ke.getDerivedStateFromProps&&m.componentWillMount&&m.componentWillMount(),b&&m.componentDidMount&&m.__h.push(m.componentDidMount);m.context=
A,m.props=v,m.__P=e,m.__g&=-5,Z=O.__r,N=b?1:25;do m.__g&=-9,Z&&Z(t),c=m.render(m.props,m.state=m.__s,m.context);while(8&m.__g&&--N);b&&(Kt.push.apply(m.__h,m.__k),m.__k=[]),m.state=m.__s,m.getChildContext&&
(r=He({},r,m.getChildContext())),b&&n.__c&&m.getSnapshotBeforeUpdate&&(w=m.getSnapshotBeforeUpdate(g,_)),z=c&&c.type===S&&c.key==null?c.props.children:c,v.__P&&(c=l,a=(e=v.__P).namespaceURI,u=i=null,n.
props&&n.props.__P!=e&&(n.__k.some(function(fe){fe&&qn(fe,fe)}),n.__k=null),l=n.__k&&qe(n,0)),l=jo(e,z,t,n,r,a,i,s,l,u,p),v.__P&&(t.__e=null,l=c),t.__u&=-161,f&&f.some(Ue),m.__h.length&&s.push(m),1&m.
__g&&(m.__g&=-4)}catch(fe){if(s.length=d,t.__v=null,u||i)if(fe&&fe.then){if(t.__u|=128|u,i){for(~(Re=i.indexOf(l||void 0))||(Re=i.length);(Be=i[Re-1])&&Be.nodeType==8;)Re--;for(;Re<i.length;Re++)if(Be=
i[Re])if(i[Re]=null,Ee){if(Be==Do)break}else{if(Be.nodeType!=8)break;Be.data.startsWith("$s")&&(Do=Wt(Ee=Be))}}if(!Ee){for(;l&&l.nodeType==8&&l.nextSibling;)l=l.nextSibling;Ee=l}(c=Wt(Ee=t.__c.__z||(t.
__c.__z=Ee)))?(t.__e=Ee,l=c):t.__e=l,l=l&&l.nextSibling}else i&&i.some(Ue);else t.__e=n.__e;t.__k||(t.__k=n.__k||[]),t.__k.some(function(No){No&&(No.__=t)}),fe&&fe.then||zo(t),(c=n.__c)&&c.__v!=t&&((t.
__c=c).__v=t),O.__e(fe,t,n)}}else l=t.__e=Qi(n.__e,t,n,r,a,i,s,u,p,e);return(c=O.diffed)&&c(t),l}function Wt(e,t){if(e&&e.nodeType==8&&e.data.startsWith("$s"))for(var n=1;e=e.nextSibling;){if(e.nodeType==
8){if(e.data.startsWith("$s"))n++;else if(e.data.startsWith("/$s")&&!--n)return e}t&&t.push(e)}}function zo(e){e&&(e.__c&&(e.__c.__g|=4),e.__k&&e.__k.some(zo))}function Go(e,t,n){for(var r=0;r<n.length;)
Hn(n[r++],n[r++],n[r++]);O.__c&&O.__c(t,e),e.some(function(a){try{e=a.__h,a.__h=[],e.some(function(i){i.call(a)})}catch(i){O.__e(i,a.__v)}})}function Qi(e,t,n,r,a,i,s,l,u,p){var c,f,d,m,g,_,w,v,b=n.props||
Gt,x=t.props,A=t.type;if(A=="svg"?a="http://www.w3.org/2000/svg":A=="math"?a="http://www.w3.org/1998/Math/MathML":a||(a="http://www.w3.org/1999/xhtml"),i){for(c=0;c<i.length;c++)if((g=i[c])&&(A?g.localName==
A:g.nodeType==3)){e=g,i[c]=null;break}}if(!e){if(v=p.ownerDocument||document,!A)return v.createTextNode(x);e=v.createElementNS(a,A,x.is?x:p),l&&(O.__m&&O.__m(t,i),l=!1),i=null}if(A){if(p=A=="template"&&
e.content||e,i=A=="textarea"&&x.defaultValue!=null?null:i&&Bn.call(p.childNodes),!l&&i)for(b={},c=0;c<e.attributes.length;c++)b[(g=e.attributes[c]).name]=g.value;for(c in b)g=b[c],c=="dangerouslySetIn\
nerHTML"?d=g:c=="children"||c in x||c=="value"&&"defaultValue"in x||c=="checked"&&"defaultChecked"in x||qt(e,c,null,g,a);for(c in x)g=x[c],c=="children"?m=g:c=="dangerouslySetInnerHTML"?f=g:c=="value"?
_=g:c=="checked"?w=g:l&&typeof g!="function"||b[c]===g||qt(e,c,g,b[c],a);f?(l||d&&(f.__html==d.__html||f.__html==e.innerHTML)||(e.innerHTML=f.__html),t.__k=[]):(d&&(e.textContent=""),(A=="foreignObjec\
t"||a=="http://www.w3.org/1998/Math/MathML"&&Ki.test(A))&&(a="http://www.w3.org/1999/xhtml"),jo(p,m,t,n,r,a,i,s,i?i[0]:n.__k&&qe(n,0),l,u),i&&i.some(Ue)),l&&A!="textarea"||(c="value",A=="progress"&&_==
null?e.removeAttribute(c):_==null||_===e[c]&&(A!="progress"||_)||qt(e,c,_,b[c],a),c="checked",w!=null&&w!=e[c]&&qt(e,c,w,b[c],a))}else b===x||l&&e.data==x||(e.data=x);return e}function Hn(e,t,n,r){try{
typeof e=="function"?t?t.__x=e(t)||1:r&&(r=r.__c||r.__e)&&(t=r.__x)&&(r.__x=null,typeof t=="function"?t():e(null)):e.current=t}catch(a){O.__e(a,n)}}function qn(e,t,n){var r,a,i,s;if(O.unmount&&O.unmount(
e),!(r=e.ref)||r.current&&r.current!=e.__e||Hn(r,null,t,e),r=e.__c){if(r.componentWillUnmount)try{r.componentWillUnmount()}catch(l){O.__e(l,t)}r.__P=r.__n=null}if(r=e.__k)for(s=0;s<r.length;s++)r[s]&&
qn(r[s],t,typeof e.type!="function"||n&&!e.props.__P);n||((r=e.__c)&&(r=r.__z)&&(a=Wt(r,i=[]))&&(r==e.__e&&i.some(Ue),Ue(a),Ue(r)),Ue(e.__e)),e.__e=e.__c=e.__=null}function ea(e,t,n){return this.constructor(
e,n)}function Ko(e,t){var n,r,a,i;O.__&&O.__(e,t),t.nodeType==9&&(t=t.documentElement),r=(n=e&&32&e.__u)?null:t.__k,t.__k=Ct(S,{children:[e]}),a=[],i=[],Un(t,t.__k,r||Gt,Gt,t.namespaceURI,r?null:t.firstChild?
Bn.call(t.childNodes):null,a,r?r.__e:t.firstChild,n,i),Go(a,t.__k,i),t.__k.props.children=null}function Vo(e){function t(n){var r,a;return this.getChildContext||(r=new Set,(a={})[t.__c]=this,this.getChildContext=function(){return a},this.shouldComponentUpdate=function(i){this.props.value!=i.value&&
r.forEach(function(s){s.__g|=4,In(s)})},this.sub=function(i){r.add(i);var s=i.componentWillUnmount;i.componentWillUnmount=function(){r.delete(i),s&&s.call(i)}}),n.children}return t.__c="__cC"+Bo++,t.__=
e,t.Provider=(t.Consumer=function(n,r){return n.children(r)}).contextType=t,t}O={__e:function(e,t,n,r){for(var a,i,s;t=t.__;)if((a=t.__c)&&(t=a.__v)&&!(1&a.__g)){a.__g|=4;try{if((s=(i=a.constructor)&&i.getDerivedStateFromError)&&a.setState(i.getDerivedStateFromError(e)),a.componentDidCatch&&
(a.componentDidCatch(e,r||{}),s=1),s&&8&a.__g)return void(a.__g|=2)}catch(l){e=l}}throw zt=0,e}},Io=0,Jn=function(e){return e!=null&&e.constructor===xt},et.prototype.setState=function(e,t){var n=this.
__s;n&&n!=this.state||(n=this.__s=He({},this.state)),typeof e=="function"&&(e=e(He({},n),this.props)),e&&(He(n,e),this.__v&&(t&&this.__k.push(t),In(this)))},et.prototype.forceUpdate=function(e){this.__v&&
(this.__g|=4,e&&this.__h.push(e),In(this))},et.prototype.render=S,$e=[],zt=0,Jo=function(e,t){return e.__v.__b-t.__v.__b},jt=Symbol(),Xo=/(PointerCapture)$|Capture$/i,Xn=0,Fn={},Bo=0;var rr,W,Yo,jn=Object.is,Vt=0,ir=[],Yt=[],j=O,Zo=j.__r,Qo=j.diffed,er=j.__c,tr=j.unmount;function je(e){var t=rr++;j.__h&&j.__h(W,t,Vt||e),Vt=0;var n=W.__H||(W.__H={__:[],__h:[]});return n.__[t]||(n.__[t]=
{})}function y(e){return Vt=1,ta(ur,e)}function ta(e,t,n){var r,a=je(2);return a.t=e,a.__c||(a.__=[n?n(t):ur(void 0,t),function(i){var s=(a.__N||a.__)[0],l=a.t(s,i);jn(s,l)||(a.__N=[l,a.__[1]],a.__c.setState(
{}))}],a.__c=W,W.__f||(W.__f=!0,W.shouldComponentUpdate=(r=W.shouldComponentUpdate,function(i,s,l){var u=this.__H;if(!u)return!0;var p=!1,c=this.props!=i;if(u.__.some(function(d){d.__N&&(p=!0,jn(d.__[0],
d.__N[0])||(c=!0))}),r){var f=r.call(this,i,s,l);return p?f||c:f}return!p||c}))),a.__}function G(e,t){var n=je(3);!j.__s&&zn(n.__H,t)&&(n.__P=!0,n.__=e,n.u=t,W.__H.__h.push(n))}function tt(e,t){var n=je(
4);!j.__s&&zn(n.__H,t)&&(n.__P=!1,n.__=e,n.u=t,W.__h.push(n))}function Q(e){return Vt=5,de(function(){return{current:e}},[])}function de(e,t){var n=je(7);return zn(n.__H,t)&&(n.__=e(),n.__H=t),n.__}function ar(e){var t=W.context[e.__c],n=je(9);return n.c=e,t?(n.__==null&&(n.__=!0,t.sub(W)),t.props.value):e.__}function sr(e){var t=je(10),n=y();return t.__=e,W.componentDidCatch||(W.componentDidCatch=function(r,a){t.__&&t.__(r,a),n[1](r)}),[n[0],function(){return n[1]()}]}function Zt(){for(var e=je(11),t=W.__v;!e.
__;){var n=t.__c||t,r=n.__m||!t.__&&(n.__m=["P0",0]);r&&(e.__=r[0]+"-"+r[1]++),t=t.__}return e.__}function lr(e){for(var t,n=[],r=function(){try{Et(t)}catch(a){e?j.__e(a,{__:(t=t.__P)&&t.__v}):(t.__c=
function(){throw a},n.push(t))}};t=Yt.shift();)r();Yt=n}function na(){var e;do for(lr(1);e=ir.shift();){var t=e.__H;if(e.__P&&t)try{t.__h.some(Et),t.__h.some(Wn),t.__h=[]}catch(n){t.__h=[],j.__e(n,e.__v)}}while(Yt.
length)}j.__k=lr,j.__r=function(e){Zo&&Zo(e);var t=e.__c,n=t.__H;n&&(W==t?t.__h=[]:(n.__h.some(Et),n.__h.some(Wn)),n.__h=[],n.__.some(function(r){r.__N&&(r.__=r.__N),r.u=r.__N=void 0})),W=t,rr=0},j.diffed=
function(e){Qo&&Qo(e);var t=e.__c;t&&t.__H&&(t.__H.__h.length&&or(ir.push(t)),t.__H.__.some(function(n){n.u&&(n.__H=n.u)})),W=null},j.__c=function(e,t){t.some(function(n){try{n.__h.some(Et),n.__h=n.__h.
filter(function(r){return!r.__||Wn(r)})}catch(r){n.__h=[function(){throw r}]}}),er&&er(e,t)},j.unmount=function(e){tr&&tr(e);var t,n,r=e.__c;r&&r.__H&&(r.__H.__.some(function(a){try{if(a.__P&&a.__c){if(n===
void 0){for(n=e.__;n&&(!n.__c||!n.__c.__P);)n=n.__;n=n&&n.__c}a.__P=n,or(Yt.push(a))}else Et(a)}catch(i){t=i}}),r.__H=void 0,t&&j.__e(t,r.__v))};var nr=typeof requestAnimationFrame=="function";function oa(e){
var t=function(){clearTimeout(n),nr&&cancelAnimationFrame(r),setTimeout(e)},n=setTimeout(t,35),r=nr&&requestAnimationFrame(t)}function or(e){e!=1&&Yo==j.requestAnimationFrame||((Yo=j.requestAnimationFrame)||
oa)(na)}function Et(e){var t=e.__c;typeof t=="function"&&(e.__c=void 0,t())}function Wn(e){e.__c=e.__()}function zn(e,t){return!e||e.length!=t.length||t.some(function(n,r){return!jn(n,e[r])})}function ur(e,t){
return typeof t=="function"?t(e):t}var ra=Symbol.for("preact-signals");function nn(){if(Oe>1)Oe--;else{var e,t=!1;for((function(){var a=en;for(en=void 0;a!==void 0;){var i=a.S;if(i.v===a.v)for(var s=i.t;s!==void 0;s=s.x)s.i===a.i&&(s.i=
i.i);a=a.o}})();Ot!==void 0;){var n=Ot;for(Ot=void 0,Qt++;n!==void 0;){var r=n.u;if(n.u=void 0,n.f&=-3,!(8&n.f)&&pr(n))try{n.c()}catch(a){t||(e=a,t=!0)}n=r}}if(Qt=0,Oe--,t)throw e}}function Kn(e){if(Oe>
0)return e();Gn=++ia,Oe++;try{return e()}finally{nn()}}var kt,J=void 0;function We(e){var t=J,n=kt;J=void 0,kt=void 0;try{return e()}finally{J=t,kt=n}}var Ot=void 0,Oe=0,Qt=0,ia=0,Gn=0,en=void 0,tn=0;
function cr(e){if(J!==void 0){var t=e.n;if(t===void 0||t.t!==J)return t={i:0,S:e,p:J.s,n:void 0,t:J,e:void 0,x:void 0,r:t},J.s!==void 0&&(J.s.n=t),J.s=t,e.n=t,32&J.f&&e.S(t),t;if(t.i===-1)return t.i=0,
t.n!==void 0&&(t.n.p=t.p,t.p!==void 0&&(t.p.n=t.n),t.p=J.s,t.n=void 0,J.s.n=t,J.s=t),t}}function q(e,t){this.v=e,this.i=0,this.n=void 0,this.t=void 0,this.l=0,this.W=t?.watched,this.Z=t?.unwatched,this.
name=t?.name}q.prototype.brand=ra;q.prototype.h=function(){return!0};q.prototype.S=function(e){var t=this,n=this.t;n!==e&&e.e===void 0&&(e.x=n,this.t=e,n!==void 0?n.e=e:We(function(){var r;(r=t.W)==null||
r.call(t)}))};q.prototype.U=function(e){var t=this;if(this.t!==void 0){var n=e.e,r=e.x;n!==void 0&&(n.x=r,e.e=void 0),r!==void 0&&(r.e=n,e.x=void 0),e===this.t&&(this.t=r,r===void 0&&We(function(){var a;
(a=t.Z)==null||a.call(t)}))}};q.prototype.subscribe=function(e){var t=this;return Ge(function(){var n=t.value;We(function(){return e(n)})},{name:"sub"})};q.prototype.valueOf=function(){return this.value};
q.prototype.toString=function(){return this.value+""};q.prototype.toJSON=function(){return this.value};q.prototype.peek=function(){var e=this;return We(function(){return e.value})};Object.defineProperty(
q.prototype,"value",{get:function(){var e=cr(this);return e!==void 0&&(e.i=this.i),this.v},set:function(e){if(e!==this.v){if(Qt>100)throw new Error("Cycle detected");(function(n){Oe!==0&&Qt===0&&n.l!==
Gn&&(n.l=Gn,en={S:n,v:n.v,i:n.i,o:en})})(this),this.v=e,this.i++,tn++,Oe++;try{for(var t=this.t;t!==void 0;t=t.x)t.t.N()}finally{nn()}}}});function L(e,t){return new q(e,t)}function pr(e){for(var t=e.
s;t!==void 0;t=t.n)if(t.S.i!==t.i||!t.S.h()||t.S.i!==t.i)return!0;return!1}function mr(e){for(var t=e.s;t!==void 0;t=t.n){var n=t.S.n;if(n!==void 0&&(t.r=n),t.S.n=t,t.i=-1,t.n===void 0){e.s=t;break}}}
function fr(e){for(var t=e.s,n=void 0;t!==void 0;){var r=t.p;t.i===-1?(t.S.U(t),r!==void 0&&(r.n=t.n),t.n!==void 0&&(t.n.p=r)):n=t,t.S.n=t.r,t.r!==void 0&&(t.r=void 0),t=r}e.s=n}function ze(e,t){q.call(
this,void 0,t),this.x=e,this.s=void 0,this.g=tn-1,this.f=4}ze.prototype=new q;ze.prototype.h=function(){if(this.f&=-3,1&this.f)return!1;if((36&this.f)==32||(this.f&=-5,this.g===tn))return!0;if(this.g=
tn,this.f|=1,this.i>0&&!pr(this))return this.f&=-2,!0;var e=J;try{mr(this),J=this;var t=this.x();(16&this.f||this.v!==t||this.i===0)&&(this.v=t,this.f&=-17,this.i++)}catch(n){this.v=n,this.f|=16,this.
i++}return J=e,fr(this),this.f&=-2,!0};ze.prototype.S=function(e){if(this.t===void 0){this.f|=36;for(var t=this.s;t!==void 0;t=t.n)t.S.S(t)}q.prototype.S.call(this,e)};ze.prototype.U=function(e){if(this.
t!==void 0&&(q.prototype.U.call(this,e),this.t===void 0)){this.f&=-33;for(var t=this.s;t!==void 0;t=t.n)t.S.U(t)}};ze.prototype.N=function(){if(!(2&this.f)){this.f|=6;for(var e=this.t;e!==void 0;e=e.x)
e.t.N()}};Object.defineProperty(ze.prototype,"value",{get:function(){if(1&this.f)throw new Error("Cycle detected");var e=cr(this);if(this.h(),e!==void 0&&(e.i=this.i),16&this.f)throw this.v;return this.
v}});function we(e,t){return new ze(e,t)}function dr(e){var t=e.j;if(e.j=void 0,typeof t=="function"){Oe++;var n=J;J=void 0;try{t()}catch(r){throw e.x=void 0,e.f&=-2,e.f|=8,Vn(e),r}finally{J=n,nn()}}}
function Vn(e){for(var t=e.s;t!==void 0;t=t.n)t.S.U(t);e.s=void 0,dr(e)}function aa(e){if(J!==this)throw new Error("Out-of-order effect");fr(this),J=e,this.f&=-2;try{8&this.f&&Vn(this)}finally{nn()}}function nt(e,t){
this.x=e,this.j=void 0,this.s=void 0,this.u=void 0,this.f=32,this.name=t?.name,kt&&kt.push(this)}nt.prototype.c=function(){var e=this.S();try{if(8&this.f||this.x===void 0)return;var t=this.x();typeof t==
"function"&&(this.j=t)}finally{e()}};nt.prototype.S=function(){if(1&this.f)throw new Error("Cycle detected");this.f|=1,this.f&=-9,dr(this),mr(this),Oe++;var e=J;return J=this,aa.bind(this,e)};nt.prototype.
N=function(){2&this.f||(this.f|=2,this.u=Ot,Ot=this)};nt.prototype.d=function(){this.x=void 0,this.f|=8,1&this.f||Vn(this)};nt.prototype.dispose=function(){this.d()};function Ge(e,t){var n=new nt(e,t);
try{n.c()}catch(a){throw n.d(),a}var r=n.d.bind(n);return r[Symbol.dispose]=r,r}var hr,rn,on,la=typeof window<"u"&&!!window.__PREACT_SIGNALS_DEVTOOLS__;var gr=[];Ge(function(){hr=this.N})();function Ke(e,t){O[e]=t.bind(null,O[e]||function(){})}function Pt(e){if(on){var t=on;on=void 0,t()}on=e&&e.S()}function vr(e){var t=this,n=e.data,r=ca(n);r.name="\
ReactiveDom",r.value=n;var a=de(function(){for(var l=t,u=t.__v;u=u.__;)if(u.__c){u.__c.__$f|=4;break}var p=we(function(){var m=r.value.value;return m===0?0:m===!0?"":m||""}),c=we(function(){return!Array.
isArray(p.value)&&!Jn(p.value)}),f=Ge(function(){if(this.N=yr,c.value){var m=p.value;l.__v&&l.__v.__e&&l.__v.__e.nodeType===3&&(l.__v.__e.data=m)}}),d=t.__$u.d;return t.__$u.d=function(){f(),d.call(this)},
[c,p]},[]),i=a[0],s=a[1];return i.value?s.peek():s.value}vr.displayName="ReactiveTextNode";Object.defineProperties(q.prototype,{constructor:{configurable:!0,value:Ho(S,null).constructor},type:{configurable:!0,
value:vr},props:{configurable:!0,get:function(){var e=this;return{data:{get value(){return e.value}}}}},__b:{configurable:!0,value:1}});Ke("__b",function(e,t){if(Pt(),rn=void 0,typeof t.type=="string"){
var n,r=t.props;for(var a in r)if(a!=="children"){var i=r[a];i instanceof q&&(n||(t.__np=n={}),n[a]=i,r[a]=i.peek())}}e(t)});Ke("__r",function(e,t){if(e(t),t.type!==S){Pt();var n,r=t.__c;r&&(r.__$f&=-2,
(n=r.__$u)===void 0&&(r.__$u=n=(function(a,i){var s;return Ge(function(){s=this},{name:i}),s.c=a,s})((function(a){return function(){var i;la&&((i=this.y)==null||i.call(this)),a.__$f|=1,a.setState({})}})(
r),typeof t.type=="function"?t.type.displayName||t.type.name:""))),rn=r,Pt(n)}});Ke("__e",function(e,t,n,r){Pt(),rn=void 0,e(t,n,r)});Ke("diffed",function(e,t){Pt(),rn=void 0;var n;if(typeof t.type=="\
string"&&(n=t.__e)){var r=t.__np,a=t.props,i=n.U;if(i)for(var s in i){var l=i[s];l===void 0||r&&s in r||(l.d(),i[s]=void 0)}if(r){i||(i={},n.U=i);for(var u in r){var p=i[u],c=r[u];p===void 0?(p=ua(n,u,
c,a),i[u]=p):p.o(c,a)}}}e(t)});function ua(e,t,n,r){var a=t in e&&e.ownerSVGElement===void 0,i=L(n);return{o:function(s,l){i.value=s,r=l},d:Ge(function(){this.N=yr;var s=i.value.value;r[t]!==s&&(r[t]=
s,a?e[t]=s:s!=null&&(s!==!1||t[4]==="-")?e.setAttribute(t,s):e.removeAttribute(t))})}}Ke("unmount",function(e,t){if(typeof t.type=="string"){var n=t.__e;if(n){var r=n.U;if(r){n.U=void 0;for(var a in r){
var i=r[a];i&&i.d()}}}var s=t.__np;if(s){var l=t.props;for(var u in s)l[u]=s[u]}t.__np=void 0}else{var p=t.__c;if(p){p.__$f|=8;var c=p.__$u;c&&(p.__$u=void 0,c.d());var f=p.__$m;if(f){p.__$m=void 0;for(var d;d=
f.pop();)d[Symbol.dispose]&&d[Symbol.dispose]()}}}e(t)});Ke("__k",function(e){return We(e)});Ke("__h",function(e,t,n,r){r<3&&(t.__$f|=2),e(t,n,r)});et.prototype.shouldComponentUpdate=function(e,t){if(this.
__R)return!0;var n=this.__$u,r=n&&n.s!==void 0;for(var a in t)return!0;if(this.__f||typeof this.u=="boolean"&&this.u===!0){var i=2&this.__$f;if(!(r||i||4&this.__$f)||1&this.__$f)return!0}else if(!(r||
4&this.__$f)||3&this.__$f)return!0;for(var s in e)if(s!=="__source"&&e[s]!==this.props[s])return!0;for(var l in this.props)if(!(l in e))return!0;return!1};function ca(e,t){return de(function(){return L(
e,t)},[])}var pa=function(e){queueMicrotask(function(){queueMicrotask(e)})};function ma(){Kn(function(){for(var e;e=gr.shift();)hr.call(e)})}function yr(){gr.push(this)===1&&(O.requestAnimationFrame||pa)(ma)}var F="/v1/channels/{channel}",C=`${F}/layers/{layer}`,I=`${F}/schedule`,ot=`${F}/outputs/{output}`,rt={"If-None-Match":"*"};function h(e,t,n,r,a){let i=t.replace(/\{(\w+)\}/g,(u,p)=>{let c=encodeURIComponent(
n[p]);return p==="path"?c.replaceAll("%2F","/"):c}),s=Object.entries(n.query??{}).filter(([,u])=>u!=null&&u!==""),l=new URLSearchParams(s.map(([u,p])=>[u,String(p)])).toString();return{method:e.toUpperCase(),
path:l?`${i}?${l}`:i,body:r,headers:a}}function _e(e){return new URL(`.${e}`,location.href).href}var Tt="lamina.token",be=L(sessionStorage.getItem(Tt)??localStorage.getItem(Tt)),ce=L(null),Ve=L(null),P=we(()=>ce.value!==null&&ce.value.role!=="viewer"),At=we(()=>ce.value?.role==="admin"),Pe=we(()=>P.
value&&!ce.value?.channels);function an(){return be.value?{Authorization:`Bearer ${be.value}`}:{}}function sn(e,t=!1){sessionStorage.removeItem(Tt),localStorage.removeItem(Tt),e&&(t?localStorage:sessionStorage).
setItem(Tt,e),location.reload()}var M=class e extends Error{constructor(n,r,a=[{field:"",detail:r}]){super(r);this.status=n;this.faults=a}status;faults;static from(n){return n instanceof e?n:new e(0,"The server does not answer.")}static read(n,r){
try{let{detail:a,field:i,errors:s}=JSON.parse(r);if(a)return new e(n,a,s?.length?s:[{field:i??"",detail:a}])}catch{}return new e(n,`The server answered with status ${n}.`)}};async function he({method:e,
path:t,body:n,headers:r},a){let i=n!==void 0&&!(n instanceof File),s=await fetch(_e(t),{method:e,body:i?JSON.stringify(n):n,headers:{...an(),...i&&{"Content-Type":"application/json"},...r},cache:"no-s\
tore",...a});if(!s.ok)throw M.read(s.status,await s.text());return s}async function H(e,t){let n=await(await he(e,{signal:t})).text();return n?JSON.parse(n):void 0}async function it(e,t,n){let r=[];for(let a=e.
path;a;){let i=await he({...e,path:a},{signal:t});r=r.concat(await i.json()),a=/<([^>]+)>;\s*rel="next"/.exec(i.headers.get("Link")??"")?.[1],n?.(r)}return r}function Te(e){return new Promise(t=>setTimeout(
t,e))}async function _r(e,t){let r=(await he(h("get","/v1/events",{query:{meters:!0}}),{signal:e})).body.pipeThrough(new TextDecoderStream).getReader(),a="";for(let i=await r.read();!i.done;i=await r.read()){
let s=(a+i.value).split(`
`);a=s.pop()??"";for(let l of s)l.startsWith("data:")&&t(JSON.parse(l.slice(5)))}}var br=1e3,fa=5e3,da=30,ge=L(null),re=L(null),Zn=L(0);function Qn(e){let t=new Map;return n=>t.get(n)??t.set(n,L(e)).get(n)}var Lt=Qn(null),eo=Qn(0),Rt=Qn(0),ha=Symbol(),ln=new Set,Yn=[],Sr=()=>{},un=new AbortController;
function Me(e=ha){return ln.add(e),Sr(),new Promise(t=>Yn.push(t))}async function ga(e){let t=AbortSignal.timeout(fa),n=i=>({...i,readAt:performance.now()}),[r]=e;if(e.length===1&&typeof r=="string"&&
ge.value?.some(({name:i})=>i===r)){let i=await H(h("get",F,{channel:r}),t).catch(()=>null);if(i){ge.value=ge.value.map(s=>s.name===r?n(i):s);return}}(!ce.value||re.value)&&(ce.value=await H(h("get","/\
v1/me",{}),t));let a=await H(h("get","/v1/channels",{}),t);ge.value=a.map(n).sort((i,s)=>i.name.localeCompare(s.name,"en",{numeric:!0}))}async function va(){for(;;){ln.size===0&&await new Promise(n=>Sr=
n);let[e,t]=[[...ln],Yn];ln.clear(),Yn=[];try{await ga(e),re.value=Ve.value=null}catch(n){un.abort(),M.from(n).status!==401?re.value??=new Date:Ve.value=be.value?"The server no longer accepts this tok\
en.":""}t.forEach(n=>n()),await Te(da)}}function ya(e){e.type==="state"?(Zn.value++,Me(),H(h("get","/v1/me",{})).then(t=>ce.value=t,M.from)):e.type==="meters"?Lt(e.channel).value=e.resource:(e.type.startsWith(
"schedule_")&&eo(e.channel).value++,e.type==="as_run"&&Rt(e.channel).value++,Me(e.channel))}function wr(){return!document.hidden&&Ve.value===null}async function _a(){for(;;await Te(br/2))!wr()||re.value||
(un=new AbortController,await _r(un.signal,ya).catch(M.from),Me())}function Cr(){Me(),va(),_a(),setInterval(()=>wr()&&void Me(),br),document.addEventListener("visibilitychange",()=>document.hidden?un.
abort():void Me())}var Ae=L(null);async function xr(){for(;!Ae.value;)try{Ae.value=await H(h("get","/openapi.json",{}))}catch{await Te(1e3)}}function ee(e){return{$ref:`#/components/schemas/${e}`}}function to(e){return e.
slice(e.lastIndexOf("/")+1)}function te({$ref:e,...t}){let n=t.oneOf?.filter(({type:l})=>l!=="null"),r=[t.type??[]].flat(),a=r.includes("null")||n?.length!==t.oneOf?.length,i=e?Ae.value?.components.schemas[to(
e)]:n?.length===1?n[0]:void 0;if(!i)return{...t,nullable:a,type:r.find(l=>l!=="null")};let s=te(i);return{...s,...t,type:s.type,oneOf:s.oneOf,nullable:a||s.nullable}}function se(e,t){let{properties:n,
...r}=te(e);return{...r,properties:Object.fromEntries(Object.entries(n??{}).filter(([a])=>t(a)))}}var Ye=e=>String(e).padStart(2,"0");function K(e){let t=Math.max(0,Math.round(e)),[n,r]=[Math.floor(t/3600),Math.floor(t/60)%60];return`${n?`${n}:${Ye(r)}`:r}:${Ye(t%60)}`}function pe(e){let t=new Date(
e);return`${Ye(t.getHours())}:${Ye(t.getMinutes())}:${Ye(t.getSeconds())}`}function De(e){let t=new Date(e);return`${t.getFullYear()}-${Ye(t.getMonth()+1)}-${Ye(t.getDate())}`}var ba=new Intl.DateTimeFormat(
"en",{month:"short",day:"numeric"});function $t(e,t){return De(e)===De(t)?pe(e):`${ba.format(new Date(e))} ${pe(e)}`}function kr(e,t){let n=Math.min(4,Math.max(0,Math.floor(Math.log10(e)/3)));return`${(e/
1e3**n).toFixed(n>1?1:0)} ${["","k","M","G","T"][n]}${t}`}var Or=e=>kr(e,"bit/s"),cn=e=>kr(e,"B");function at(e){return e===void 0||e<=-70?"\u2212\u221E":e.toFixed(1).replace("-","\u2212")}function ie(e,t){
return`${e.toLocaleString("en")} ${t}${e===1?"":"s"}`}var Er={...Object.fromEntries("url lut hls html fec ts pid pmt id xml json".split(" ").map(e=>[e,e.toUpperCase()])),scte35:"SCTE-35"};function $(e){
return e.split("_").map(n=>Object.hasOwn(Er,n)?Er[n]:n).join(" ").replace(/^./,n=>n.toUpperCase())}function Ze(e){return e.slice(e.lastIndexOf("/")+1)}function le(e){switch(e?.type){case void 0:return"\
Empty";case"file":return Ze(e.path);case"stream":return e.url;case"html":return e.path?Ze(e.path):e.url??"Page";case"color":return`Color ${e.color}`;case"text":return e.text||$(e.value?.type??"text");case"\
route":return`Channel ${e.channel}${e.layer==null?"":`, layer ${e.layer}`}`;case"playlist":return e.watch?`Folder ${e.watch}`:`Playlist of ${e.items?.length??0}`;default:return $(e.type)}}function st(e){
return"title"in e&&e.title||le(e)}var pn=L(performance.now());setInterval(()=>document.hidden||re.value||(pn.value=performance.now()),250);function ae(e){return Object.values(e.layers).sort((t,n)=>t.number-n.number)}function ve(e){return(Math.
floor((ae(e).at(-1)?.number??0)/10)+1)*10}function Se(e,t){return e.status.schedule?.layer===t.number}function mn({format:e=""}){return typeof e=="string"?e:`${e.width}\xD7${e.height} at ${e.rate}`}function Pr({
format:e="",aspect:t}){return typeof e!="string"?e.width/e.height:/^(480|576)/.test(e)&&t!=="16:9"?4/3:16/9}function Sa({format:e=""}){let t=typeof e=="string"?e.replace(/^\d+[pi]/,""):e.rate,[n=1,r=1]=t.
split("/").map(Number),a=Number.isInteger(n)?n/r:Math.round(n)/1.001;return typeof e=="string"&&e.includes("i")?a/2:a}function no(e){return e.clock==="manual"?0:Math.max(0,pn.value-e.readAt)/1e3}function Mt(e){
return Date.parse(e.epoch??"")+e.status.frame/Sa(e)*1e3}function fn(e){return Mt(e)+no(e)*1e3}function dn({source:e,status:t}){return e?.type==="playlist"&&e.items?.find(({id:n})=>n===t.item)||e}function ye(e,t){
if(Se(e,t)){let r=e.status.schedule?.on_air;return r?r.title||r.source:"Gap in the schedule"}let n=dn(t);return n?.type==="playlist"?t.status.item??le(n):n?st(n):le(n)}function Ne(e,t){let{state:n,position_s:r,
duration_s:a}=t.status;if(Se(e,t)){let{remaining_s:f,on_air:d}=e.status.schedule;if(f==null)return null;let[m,g]=[(d?.duration_s??0)+f,Math.max(0,f-no(e))];return{from:0,to:m,position:m-g,left:g}}if(r==
null||!a)return null;let i=dn(t),s=i?.type==="file"?i:{},[l,u]=[s.in_s??0,s.speed??1],p=Math.min(s.out_s??1/0,a,l+(s.duration_s??1/0)*u),c=Math.min(p,r+(n==="playing"?no(e)*u:0));return{from:l,to:p,position:c,
left:n==="ended"?0:(p-c)/u}}function Dt(e){let t=ae(e);return t.find(n=>Se(e,n))??t.find(({source:n,status:r})=>r.duration_s||r.feed||n?.type==="playlist")??t.find(({source:n})=>n)??t[0]}function Tr(){return location.hash.split("/").slice(1).filter(Boolean)}var Nt=L(Tr());addEventListener("hashchange",()=>Nt.value=Tr());function lt(e,t="live"){return`#/channels/${e}/${t}`}function hn(e){return`'${e.replaceAll("'","'\\''")}'`}function Ar({method:e,body:t,headers:n},r,a){let i=["curl","-X",e,hn(r)];a&&i.push("-H",'"Authorization: Bearer $LAMINA_TOKEN"');for(let[s,l]of Object.
entries(n??{}))i.push("-H",hn(`${s}: ${l}`));return t instanceof File?i.push("--data-binary",hn(`@./${t.name}`)):t!==void 0&&i.push("-d",hn(JSON.stringify(t))),i.join(" ")}var oo=L(null),Qe=L(null);function D(e){e&&(Qe.value=e.message)}async function X(e){oo.value=e,Qe.value=null;try{return await H(e),await Me(/^\/v1\/channels\/([^/?]+)/.exec(e.path)?.[1]),null}catch(t){
return M.from(t)}}function Fe(e,t){let[n,r]=y({});return G(()=>{let a=new AbortController,{signal:i}=a;return e(i).then(s=>i.aborted||r({value:s}),s=>i.aborted||r(({value:l})=>({value:l,refusal:M.from(
s)}))),()=>a.abort()},[...t,Zn.value]),n}function ut(e){let[t,n]=y(0);return G(()=>{let r=setInterval(()=>document.hidden||n(a=>a+1),e);return()=>clearInterval(r)},[e]),t}function ct(e,t){let[n,r]=y(null),
a=Q({next:null,isBusy:!1}).current;async function i(s){if(r({value:s}),a.next=t(s),!a.isBusy){a.isBusy=!0;for(let l;l=a.next;)a.next=null,D(await X(l));a.isBusy=!1,r(null)}}return[n?n.value:e,s=>{i(s)}]}var wa=Symbol.for("pv"),Ca=0;function o(e,t,n,r,a,i){t||(t={});var s,l,u=t;if("ref"in u&&typeof e!="function")for(l in u={},t)l=="ref"?s=t[l]:u[l]=t[l];var p={type:e,props:u,key:n,ref:s,__k:null,__:null,__b:0,__e:null,__c:null,constructor:wa,
__v:--Ca,__i:-1,__u:0};return(a||i)&&(p.__source=a,p.__self=i),O.vnode&&O.vnode(p),p}async function xa(e){if(window.isSecureContext)return navigator.clipboard.writeText(e);let t=r=>{r.clipboardData?.setData("text/plain",e),r.preventDefault()};document.addEventListener("copy",t);let n=document.
execCommand("copy");if(document.removeEventListener("copy",t),!n)throw new Error("not copied")}function pt({text:e,children:t,onCopied:n}){let[r,a]=y(!1);async function i(){try{await xa(await e()),a(!0),
setTimeout(()=>a(!1),1500),n?.()}catch(s){D(s instanceof M?s:new M(0,"The browser did not allow copying."))}}return o("button",{type:"button",class:"quiet copy",onClick:()=>{i()},children:r?"Copied":t})}
function mt({call:e,onCopied:t}){return o(pt,{text:()=>Ar(e(),_e(e().path),be.value!==null),onCopied:t,children:"Copy as curl"})}var Ea=4e3,ka=400,ro=L(null);function E({call:e,children:t,confirm:n,label:r,shortcut:a,onReply:i=D,...s}){let[l,u]=y(null),p=Q(!1);if(G(()=>{if(!l)return;let g=setTimeout(()=>u(null),Ea);return()=>clearTimeout(
g)},[l]),!P.value)return null;let c=()=>typeof e=="function"?e():e,f=l!==null&&l.path===c().path;async function d(){if(!p.current){if(n&&!f)return u({at:performance.now(),path:c().path});f&&performance.
now()-l.at<ka||(u(null),p.current=!0,i(await X(c())),p.current=!1)}}function m(g){g.preventDefault();let{left:_,bottom:w}=g.currentTarget.getBoundingClientRect();ro.value={call:c(),left:Math.min(_,innerWidth-
330),top:Math.min(w+2,innerHeight-80)}}return o("button",{type:"button",class:`${s.class??""} ${f?"armed":""}`,title:[r,n&&"(press twice)",a&&`[${a}]`].filter(Boolean).join(" ")||void 0,"aria-label":f?
"Press again to confirm":r,"aria-keyshortcuts":a,"aria-pressed":s.pressed,disabled:s.disabled,onClick:()=>{d()},onBlur:()=>u(null),onKeyDown:({key:g})=>g==="Escape"&&u(null),onContextMenu:m,children:o(
"span",{children:t})})}function Lr(){let e=Q(null),t=ro.value;if(G(()=>e.current?.querySelector("button")?.focus(),[t]),!t)return null;let n=()=>{ro.value=null};return o("div",{ref:e,class:"menu",style:{
left:`${t.left}px`,top:`${t.top}px`},onFocusOut:n,onKeyDown:({key:r})=>r==="Escape"&&n(),children:[o("code",{class:"clipped",children:[t.call.method," ",t.call.path]}),o(mt,{call:()=>t.call,onCopied:n})]})}function T({tone:e,title:t,children:n}){return o("span",{class:`badge ${e}`,title:t??void 0,children:n})}function k({children:e,...t}){return o("span",{class:`clipped ${t.class??""}`,title:e,children:e})}
function R({title:e,children:t}){return o("div",{class:"empty",children:[o("strong",{children:e}),t]})}function B({children:e,id:t}){return e?o("p",{class:"complaint",role:"alert",id:t,children:e}):null}
function ne({isOn:e,set:t,shortcut:n,children:r,...a}){return o("button",{type:"button",class:a.class,"aria-pressed":e,"aria-keyshortcuts":n,title:n&&`[${n}]`,onClick:()=>t(!e),children:r})}function ft({
href:e,isCurrent:t,shortcut:n,children:r}){return o("a",{class:"tab",href:e,"aria-current":t?"page":void 0,"aria-keyshortcuts":n,children:r})}function dt({title:e,onClose:t,children:n}){let[r,a]=[Q(null),Zt()];return tt(()=>{let i=r.current;return i.showModal(),()=>i.close()},[]),o("dialog",{ref:r,"aria-labelledby":a,onClose:t,children:[o("\
h2",{id:a,children:e}),n]})}function U({dialog:e,children:t,label:n,shortcut:r,...a}){let[i,s]=y(!1);return P.value?o(S,{children:[o("button",{type:"button",class:a.class,"aria-label":n,"aria-keyshort\
cuts":r,title:r&&`[${r}]`,onClick:()=>s(!0),children:t}),i&&e(()=>s(!1))]}):null}var Oa="textarea, select, input:not([type=range], [type=checkbox])";function $r(){return[...document.querySelectorAll("[aria-keyshortcuts]")]}function Rr(e){if(e.repeat||e.ctrlKey||e.metaKey||e.altKey||
e.target.matches(Oa)||document.querySelector("dialog[open]"))return;let t=$r().find(n=>n.getAttribute("aria-keyshortcuts")?.toLowerCase()===e.key.toLowerCase());t&&(e.preventDefault(),t.click())}function Mr(){
let[e,t]=y(null);return G(()=>(addEventListener("keydown",Rr),()=>removeEventListener("keydown",Rr)),[]),o(S,{children:[o("button",{type:"button",class:"quiet","aria-keyshortcuts":"?",onClick:()=>t($r()),
children:"Keys"}),e&&o(dt,{title:"Keys in this view",onClose:()=>t(null),children:[o("dl",{class:"keys",children:e.map(n=>o("div",{children:[o("dt",{children:o("kbd",{children:n.getAttribute("aria-key\
shortcuts")})}),o("dd",{children:n.getAttribute("aria-label")??n.textContent})]}))}),o("footer",{children:[o("span",{class:"dim grow",children:"Right-click a button to copy its request as curl."}),o("\
button",{type:"button",onClick:()=>t(null),children:"Close"})]})]})]})}function ue(e){return typeof e=="object"&&e!==null&&!Array.isArray(e)}var Pa=3e3,Ta=6,V=L({files:[],isWhole:!1}),ao=we(()=>new Map(V.value.files.map(e=>[e.path,e]))),Dr=new AbortController,io=0;async function Ft(){Dr.abort();let{signal:e}=Dr=new AbortController;io=1/0;try{
let t=await it(h("get","/v1/media",{query:{limit:500}}),e,n=>{V.value.isWhole||(V.value={files:n,isWhole:!1})});V.value={files:t,isWhole:!0}}catch(t){if(e.aborted)return;V.value={...V.value,error:M.from(
t).message}}io=performance.now()+Math.max(Pa,V.value.files.length*Ta)}function ht(){G(()=>{let e=()=>{!document.hidden&&performance.now()>=io&&Ft()};e();let t=setInterval(e,500);return()=>clearInterval(
t)},[])}function Ce(e,t){let n={};for(let r of new Set([...Object.keys(e),...Object.keys(t)])){let[a,i]=[e[r]??null,t[r]??null];JSON.stringify(a)!==JSON.stringify(i)&&(n[r]=ue(a)&&ue(i)&&a.type===i.type?Ce(a,
i):i)}return n}function Nr(e){if(!e.trim())return;let t=Number(e.replace("\u2212","-").replace(/,(?!\d{3}\b)/,"."));return Number.isFinite(t)?t:e}function so(e){try{return JSON.parse(e)}catch{return e.
trim()?e:void 0}}function oe(e){return typeof e=="number"?String(Number(e.toPrecision(12))):typeof e=="string"?e:e==null?"":JSON.stringify(e)}function gt(e,t){return t===""||e===t||e.startsWith(`${t}.`)||
e.startsWith(`${t}[`)}var Aa=["1080p50","1080p25","1080p59.94","1080p29.97","1080i50","1080i59.94","720p50","720p25","2160p50","576i50"],La=30,lo=Vo(!1);function vn({id:e,isInvalid:t}){return t?{id:e,"aria-invalid":!0,"ari\
a-describedby":`${e}-fault`}:{id:e}}function vt(e){let{id:t,schema:n,value:r,onChange:a,parse:i,suggest:s,lines:l}=e,[u,p]=y(null),c=ar(lo),f=()=>{c&&u!==null&&a(i(u)),p(null)},d=u??oe(r),m={...vn(e),
value:d,placeholder:oe(n.default),autocomplete:"off",spellcheck:!1,onBlur:f,onInput:({currentTarget:g})=>{p(g.value),c||a(i(g.value))},onKeyDown:({key:g})=>{g==="Escape"&&p(null),g==="Enter"&&!l&&f()}};
return l?o("textarea",{...m,rows:l}):n.format==="password"?o("input",{...m,type:"password"}):s?o(S,{children:[o("input",{...m,type:"text",list:`${t}-list`}),o("datalist",{id:`${t}-list`,children:s(d).
map(g=>o("option",{value:g}))})]}):o("input",{...m,type:"text"})}function Ra(e){ht();let{files:t}=V.value;return o(vt,{...e,suggest:r=>t.filter(({path:a})=>a.toLowerCase().includes(r.toLowerCase())).slice(
0,La).map(({path:a})=>a)})}function $a(e){let t=oe(e.value??e.schema.default);return o(S,{children:[o("input",{type:"color","aria-label":"Pick",value:/^#[0-9a-f]{6}/i.exec(t)?.[0]??"#000000",onChange:({
currentTarget:n})=>e.onChange(n.value+t.slice(7))}),o(vt,{...e})]})}function gn(e){let{schema:t,value:n,options:r,onChange:a}=e,i=r.indexOf(n??t.default),s=l=>l===!0?"Yes":l===!1?"No":$(oe(l));return o(
"select",{...vn(e),value:i,onChange:({currentTarget:l})=>a(r[Number(l.value)]),children:[(t.nullable||i<0)&&o("option",{value:-1,children:t.discriminator&&t.nullable?"None":"Default"}),r.map((l,u)=>o(
"option",{value:u,children:s(l)}))]})}function Ma(e){let t=oe(e.value);return o("input",{...vn(e),type:"datetime-local",step:1,defaultValue:t&&`${De(t)}T${pe(t)}`,onChange:({currentTarget:{value:n}})=>e.
onChange(n?new Date(n).toISOString():void 0)})}function Fr(e){let{name:t,schema:n,value:r,onChange:a}=e;if(Array.isArray(n.enum))return o(gn,{...e,options:n.enum});if(n.type==="boolean"&&n.nullable)return o(
gn,{...e,options:[!0,!1]});if(n.type==="boolean"){let l=(r??n.default)===!0;return o("input",{...vn(e),type:"checkbox",checked:l,onChange:()=>a(!l)})}if(n.type==="number"||n.type==="integer")return o(
vt,{...e,parse:Nr});if(t==="format"&&n.oneOf)return o(vt,{...e,parse:so,suggest:()=>Aa});if(n.type!=="string")return o(vt,{...e,parse:so,lines:t==="data"?4:void 0});if(n.format==="date-time")return o(
Ma,{...e});let i=l=>l||n.default!==void 0?l:void 0,s=oe(n.gddType);return s.includes("color")||oe(n.pattern).startsWith("^#")?o($a,{...e,parse:l=>l||void 0}):/(^|_)path$/.test(t)||s.startsWith("file-p\
ath")?o(Ra,{...e,parse:i}):o(vt,{...e,parse:i,lines:t==="text"||s==="multi-line"?3:void 0})}var Da={px_s:"px/s",px:"px",s:"s",ms:"ms",db:"dB",deg:"\xB0",lufs:"LUFS",mb:"MB"},Na=new Set("name format title start source duration_s path url loop in_s out_s text value size_px color video audio co\
dec bitrate mode time_zone date start_time".split(" ")),Ir=6;function Fa(e){return e.discriminator?{type:Object.keys(e.discriminator.mapping)[0]}:e.default??e.enum?.[0]??(e.properties?{}:e.type==="str\
ing"?"":0)}function co({name:e,schema:t}){let[n,r]=Object.entries(Da).find(([i])=>e.endsWith(`_${i}`))??[];return{label:oe(t.title)||$(n?e.slice(0,-n.length-1):e),unit:/(bit|mux_)rate$/.test(e)?"bit/s":
r}}function po({children:e,...t}){let[n,{label:r,unit:a}]=[Zt(),co(t)];return o("div",{class:"field",title:oe(t.schema.description).replaceAll("`",""),children:[o("label",{for:n,children:r}),o("div",{
class:"control",children:[e(n),a&&o("span",{class:"unit",children:a})]}),o(B,{id:`${n}-fault`,children:t.faults.map(({detail:i})=>i).join(" ")})]})}function Ie({label:e,faults:t,open:n=!1,children:r}){
let[a,i]=y(n);return G(()=>{t.length>0&&i(!0)},[t.length]),o("details",{class:"fold",open:a,onToggle:({currentTarget:s})=>i(s.open),children:[o("summary",{children:e}),a&&o("div",{role:"group","aria-l\
abel":e,children:r})]})}function Ia(e){let{mapping:t}=e.schema.discriminator,n=ue(e.value)?oe(e.value.type):void 0,r=n&&t[n],a=se({$ref:r},s=>s!=="type"&&s!=="items"),i=s=>e.onChange(s?{type:s}:void 0);
return o(S,{children:[o(po,{...e,faults:r?[]:e.faults,children:s=>o(gn,{...e,id:s,value:n,options:Object.keys(t),onChange:i})}),r&&o("div",{class:"nested",children:o(me,{...e,schema:a,value:e.value})},
n)]})}function Ja(e){let{value:t,onChange:n,faults:r}=e;return o(S,{children:[o(po,{...e,faults:ue(t)?[]:r,children:a=>o("input",{id:a,type:"checkbox",checked:ue(t),onChange:()=>n(t?void 0:{})})}),ue(
t)&&o("div",{class:"nested",children:o(me,{...e,value:t})})]})}function Xa(e){let{path:t,faults:n,onChange:r}=e,[a,i]=[te(e.schema.items),Array.isArray(e.value)?e.value:[]],s=n.filter(l=>!i.some((u,p)=>gt(
l.field,`${t}[${p}]`)));return o(Ie,{label:co(e).label,faults:n,open:i.length>0&&i.length<Ir,children:[i.map((l,u)=>o("div",{class:"entry",children:[o("div",{class:"grow",children:o(uo,{name:String(u+
1),schema:a,value:l,onChange:p=>r(i.with(u,p??null)),path:`${t}[${u}]`,faults:n.filter(p=>gt(p.field,`${t}[${u}]`))})}),o("button",{type:"button",class:"quiet","aria-label":`Remove ${u+1}`,onClick:()=>r(
i.length>1||!e.schema.nullable?i.toSpliced(u,1):void 0),children:"\xD7"})]})),o("button",{type:"button",onClick:()=>r([...i,Fa(a)]),children:"Add"}),o(B,{children:s.map(({detail:l})=>l).join(" ")})]})}
function uo(e){let{name:t,schema:n,value:r,faults:a}=e;return n.discriminator?.mapping?o(Ia,{...e}):n.properties&&n.nullable?o(Ja,{...e}):n.type==="array"&&ue(n.items)?o(Xa,{...e}):n.properties?o(Ie,{
label:co(e).label,faults:a,open:t==="rect"||/^\d+$/.test(t),children:o(me,{...e,value:ue(r)?r:{}})}):o(po,{...e,children:i=>o(Fr,{...e,id:i,isInvalid:a.length>0})})}function me({schema:e,value:t,onChange:n,
path:r,faults:a,unfolded:i}){let{properties:s={},required:l}=te(e),u=Object.entries(s).map(([d,m])=>{let g=r?`${r}.${d}`:d;return{name:d,schema:te(ue(m)?m:{}),value:t[d],onChange:_=>n({...t,[d]:_}),path:g,
faults:a.filter(({field:_})=>gt(_,g))}}),p=({name:d})=>i||u.length<=Ir||Na.has(d)||!!l?.includes(d),c=u.filter(d=>!p(d)),f=a.filter(d=>!u.some(m=>m.faults.includes(d)));return o(S,{children:[u.filter(
p).map(d=>o(uo,{...d},d.name)),c.length>0&&o(Ie,{label:"More",faults:c.flatMap(({faults:d})=>d),children:c.map(d=>o(uo,{...d},d.name))}),o(B,{children:f.map(({detail:d})=>d).join(" ")})]})}function Y(e){let[t]=y(e.initial),[n,r]=y(t),[a,i]=y([]),[s,l]=y(!1);async function u(){let p=e.check?.(n)??[];if(i(p),p.length>0)return;l(!0);let c=await X(e.call(n,t));if(l(!1),c)return i(c.faults.map(
f=>({...f,field:e.fieldOf?.(f,c.status)??f.field})));e.onClose(),e.onDone?.(n)}return o(dt,{title:e.title,onClose:e.onClose,children:o("form",{onSubmit:p=>{p.preventDefault(),u()},children:[o("div",{class:"\
body",children:[e.hint&&o("p",{class:"dim",children:e.hint}),o(me,{schema:e.schema,value:n,onChange:p=>r(p),path:"",faults:a,unfolded:e.unfolded}),o(B,{children:re.value&&"No connection to the server."})]}),
o(mo,{...e,call:()=>e.call(n,t),disabled:s})]})})}function mo({submit:e,call:t,disabled:n,onClose:r}){return o("footer",{children:[o(mt,{call:t}),o("span",{class:"grow"}),o("button",{type:"button",onClick:r,
children:"Cancel"}),o("button",{type:"submit",class:"primary",disabled:n||re.value!==null,children:e})]})}function yn({name:e}){return/^[\w-]{1,64}$/.test(e??"")?[]:[{field:"name",detail:"A name is 1 \
to 64 letters, digits, - and _."}]}function Jr({layer:e}){return Number.isInteger(e)&&Number(e)>=0?[]:[{field:"layer",detail:"A layer is a whole number from 0."}]}var Xr=`<!doctype html>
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
`;var fo=e=>e.name||Ze(e.path);function _n(e,t,{path:n}){let r=e.layers[t]?.source;return r?.type==="html"&&r.path===n?r:void 0}function ho(e,t){return ae(e).find(({number:n})=>_n(e,n,t))?.number}function Br(e){
return Object.fromEntries(Object.entries(e?.properties??{}).map(([t,n])=>[t,n?.default]))}function Ua({at:e,action:t,isLoaded:n}){let r=t.schema??{},[a,i]=y(Br(r)),[s,l]=y([]);return o("div",{class:"c\
ustom",children:[o(me,{schema:r,value:a,onChange:i,path:"args[0]",faults:s,unfolded:!0}),o(E,{call:h("post",`${C}/graphic/invoke`,e,{name:t.id,args:[a]}),disabled:!n,onReply:u=>l(u?.faults??[]),children:t.
name||t.id})]})}function Ur({channel:e,template:t}){let[n,r]=y(ho(e,t)??ve(e)),[a,i]=y({}),[s,l]=y([]),[u,p,c]=[{channel:e.name,layer:n},_n(e,n,t),e.layers[n]],f=ue(t.schema?.properties),d=f?t.schema:
{properties:{data:{description:"JSON, or a template's XML."}}},m=f?ue(p?.data)?p.data:{}:{data:p?.data},g={...Br(d),...m,...a},_=f?g:g.data??{},w=[{method:"POST",path:`layers/${n}/graphic/update`,body:{
data:_}},{method:"POST",path:`layers/${n}/graphic/play`}],v=p?h("post",`${F}/batches`,u,{requests:w}):h("put",C,u,{source:{type:"html",path:t.path,data:_}}),b=!p&&c&&c.status.state!=="empty",x=N=>l(N?.
faults.map(z=>({...z,field:z.field.replace(/^.*?\bdata\b\.?/,"")}))??[]),A=N=>{x(N),N||i(z=>z===a?{}:z)},Z=N=>i({...a,...Object.fromEntries(Object.entries(N).filter(([z,Ee])=>Ee!==g[z]))});return o("s\
ection",{class:"panel","aria-label":"Template",children:[o("header",{children:[o("h2",{class:"clipped grow",children:fo(t)}),p&&o(T,{tone:p.playing===!1?"plain":"air",children:p.playing===!1?"Stopped":
"On air"}),o("label",{class:"line dim",children:["Layer",o("input",{class:"short",type:"number",min:0,defaultValue:n,onInput:({currentTarget:N})=>N.value&&N.validity.valid&&r(N.valueAsNumber)})]})]}),
o("div",{class:"line padded wraps",children:[o(E,{class:"take",call:v,confirm:b,shortcut:"P",onReply:A,children:"Play"}),o(E,{call:h("post",`${C}/graphic/update`,u,{data:_}),disabled:!p,shortcut:"U",onReply:A,
children:"Update"}),o(E,{call:h("post",`${C}/graphic/next`,u),disabled:!p,shortcut:"N",onReply:x,children:"Next"}),o(E,{call:h("post",`${C}/graphic/stop`,u),disabled:!p,shortcut:"S",onReply:x,children:"\
Stop"}),o("span",{class:"grow"}),o(E,{class:"danger",call:h("delete",C,u),confirm:!0,disabled:!p,onReply:x,children:"Off air"})]}),o("div",{class:"scrolls padded roomy",children:[t.description&&o("p",
{class:"dim",children:t.description}),b&&o("p",{class:"caution",children:["Play would replace ",ye(e,c),", which is on this layer."]}),o(B,{children:t.error??(p&&(c?.status.error??c?.status.page?.console_errors.
at(-1)))}),o(me,{schema:d,value:g,onChange:Z,path:"",faults:s,unfolded:!0}),t.actions.map(N=>o(Ua,{at:u,action:N,isLoaded:!!p},N.id))]})]})}var yt=48e3,Ha=44,go=4,vo=.15,qa=.45;function ja(e,t,n){let r=e.createBuffer(2,n,yt),a=new DataView(t.buffer);for(let i of[0,1]){let s=r.getChannelData(i);for(let l=0;l<n;l++)s[l]=a.getInt16(l*go+i*2,
!0)/32768}return r}async function Wa(e,t,n){let r=(await he(h("get",`${F}/sound.wav`,{channel:e}),{signal:n})).body.getReader(),[a,i,s]=[new Uint8Array,Ha,0];for(let l=await r.read();!l.done;l=await r.
read()){let u=l.value.subarray(i);i=Math.max(0,i-l.value.length);let p=new Uint8Array(a.length+u.length);p.set(a),p.set(u,a.length);let c=Math.floor(p.length/go);a=p.slice(c*go);let f=Math.round(t.currentTime*
yt);if(s<=f&&(s=f+vo*yt),c===0||s>f+qa*yt)continue;let d=new AudioBufferSourceNode(t,{buffer:ja(t,p,c)});d.connect(t.destination),d.start(s/yt),s+=c}}async function Hr(e,t,n){let r=new AudioContext({sampleRate:yt});
for(t.onabort=()=>{r.close()};!t.aborted;await Te(1e3))await Wa(e,r,t).catch(n)}var yo=2,qr=[];async function _o(e,t){let n=await he({method:"GET",path:e},{signal:t,priority:"low"});return createImageBitmap(await n.blob())}async function jr(e,t){yo>0?yo--:await new Promise(n=>qr.
push(n));try{return await _o(e,t)}finally{let n=qr.shift();n?n():yo++}}function xe({path:e,label:t,rate:n,urgent:r,delayMs:a=0,placeholder:i,children:s}){let l=Q(null),[u,p]=y(null);G(()=>{if(!e)return;let[f,d]=[l.current,new AbortController],m=!1,g=new IntersectionObserver(
v=>m=v.at(-1).isIntersecting);g.observe(f);let _=v=>{d.signal.aborted||(f.width!==v.width&&(f.width=v.width),f.height!==v.height&&(f.height=v.height),f.getContext("2d",{alpha:!1}).drawImage(v,0,0),p(e)),
v.close()},w=async()=>{if(!m||document.hidden||re.value)return 100;let v=performance.now();try{let b=await(r?_o:jr)(e,d.signal);return setTimeout(_,a,b),n?v+1e3/n-performance.now():null}catch(b){return d.
signal.aborted||p(null),n||M.from(b).status===0?500:null}};return(async()=>{for(let v=30;v!==null&&!d.signal.aborted;v=await w())await Te(v)})(),()=>{d.abort(),g.disconnect()}},[e,n,r,a]);let c=!!e&&u===
e;return o("div",{class:"picture",children:[o("canvas",{ref:l,role:"img","aria-label":t,class:c?"":"blank",width:16,height:9}),!c&&i&&o("span",{class:"placeholder",children:i}),s]})}var Wr={empty:"plain",playing:"air",paused:"warning",ended:"plain",connecting:"warning",lost:"fault",failed:"fault"},za={running:"good",connecting:"warning",failed:"fault"},Ga=10;function zr({layer:{status:e}}){
return o(T,{tone:Wr[e.state],title:e.error,children:e.state==="playing"?"On air":$(e.state)})}function _t({output:{name:e,status:t},named:n}){let r=$(t.state);return o(T,{tone:za[t.state],title:t.error??
r,children:n?t.state==="running"?e:`${e} ${t.state}`:r})}function bn({channel:e}){let{alarms:t,error:n,late_frames:r,schedule:a}=e.status;return o(S,{children:[n&&o(T,{tone:"fault",title:n,children:"F\
ault"}),t.map(i=>o(T,{tone:"fault",children:$(i)})),ae(e).filter(({status:i})=>Wr[i.state]==="fault").map(({number:i,status:s})=>o(T,{tone:"fault",title:s.error,children:["Layer ",i," ",s.state]})),a&&
a.mode!=="auto"&&o(T,{tone:"warning",children:$(a.mode)}),r>0&&o(T,{tone:"plain",children:ie(r,"late frame")}),e.clock==="manual"&&o(T,{tone:"plain",children:"Manual clock"})]})}function bt({channel:e,
layer:t}){let[n,r]=[Ne(e,t),dn(t)],a=r?.type==="file"&&r.loop&&!Se(e,t),i=n&&n.left<=Ga&&!a&&t.status.state==="playing";return o("span",{class:i?"figure left ending":"figure left",title:n?"Time left":
void 0,children:[a&&o("small",{children:"LOOP "}),n&&`\u2212${K(Math.ceil(n.left))}`]})}function Gr(e){let t=[0,.035,.05,.5,.95,.965,1];return[[...t,...e.flatMap(({x:n,width:r})=>[n,n+r])],[...t,...e.flatMap(({y:n,height:r})=>[n,n+r])]]}function Ka(e,t,n){let r=e.flatMap(i=>t.map(s=>({shift:s-
i,guide:s}))),[a]=r.filter(({shift:i})=>Math.abs(i)<n).sort((i,s)=>Math.abs(i.shift)-Math.abs(s.shift));return a??{shift:0,guide:null}}function bo(e,t,n,r,a){let i=t[0]===0&&t[1]===0,s=(_,w,v)=>{let[b,
x]=[t[_],n[_]];if(!i&&b===0)return{start:w,size:v,guide:null};let A=i?[0,.5,1]:[b>0?1:0],{shift:Z,guide:N}=Ka(A.map(z=>w+v*z+x),r[_],a[_]);return i?{start:w+x+Z,size:v,guide:N}:{start:w,size:v+b*(x+Z),
guide:N}},[l,u]=[s(0,e.x,e.width),s(1,e.y,e.height)];if(t[0]!==0&&t[1]!==0&&e.width>0&&e.height>0){let[_,w,v]=l.guide===null&&u.guide!==null?[u,e.height,l]:[l,e.width,u],b=Math.max(_.size/w,.02/Math.min(
e.width,e.height));[l.size,u.size,v.guide]=[e.width*b,e.height*b,null]}let p=(_,w)=>_===0?w:Math.max(w,.02),[c,f]=[p(t[0],l.size),p(t[1],u.size)],d=t[0]<0?e.x+e.width-c:l.start,m=t[1]<0?e.y+e.height-f:
u.start,g=_=>Math.round(_*1e5)/1e5;return{rect:{x:g(d),y:g(m),width:g(c),height:g(f)},snapped:[l.guide,u.guide]}}var Za=6,Qa=3,Kr=.001,Vr={nw:[-1,-1],n:[0,-1],ne:[1,-1],e:[1,0],se:[1,1],s:[0,1],sw:[-1,1],w:[-1,0]},es={ArrowLeft:[-1,0],ArrowRight:[1,0],ArrowUp:[0,-1],ArrowDown:[0,1]},Je=e=>`${e*100}%`,Sn=e=>({x:0,
y:0,width:1,height:1,...e.rect}),Yr=e=>Sn(e).width*Sn(e).height;function Zr(){return o(S,{children:[o("div",{class:"safe",style:{inset:Je(.035)}}),o("div",{class:"safe",style:{inset:Je(.05)}})]})}function ts({
channel:e,layer:t,selected:n,select:r}){let[a,i]=ct(Sn(t),_=>h("patch",C,{channel:e.name,layer:t.number},{rect:_})),[[s,l],u]=y([null,null]),p=Q(null);function c(_){if(_.button!==0)return;r(t.number),
_.currentTarget.setPointerCapture(_.pointerId);let w=Vr[_.target.dataset.handle??""]??[0,0];p.current={from:a,grip:w,x:_.clientX,y:_.clientY,hasMoved:!1}}function f(_){if(!p.current)return;let[w,v]=[_.
clientX-p.current.x,_.clientY-p.current.y];if(!(p.current.hasMoved||=Math.hypot(w,v)>Qa))return;let{width:b,height:x}=_.currentTarget.parentElement.getBoundingClientRect(),A=Gr(ae(e).filter(({number:z})=>z!==
t.number).map(Sn)),Z=_.altKey?0:Za,N=bo(p.current.from,p.current.grip,[w/b,v/x],A,[Z/b,Z/x]);u(N.snapped),i(N.rect)}function d(){p.current=null,u([null,null])}function m(_){_.key==="Escape"&&p.current&&
(i(p.current.from),d());let[w,v]=[es[_.key],_.shiftKey?10*Kr:Kr];w&&(_.preventDefault(),i(bo(a,[0,0],[w[0]*v,w[1]*v],[[],[]],[0,0]).rect))}let g=t.number===n;return o(S,{children:[o("div",{class:g?"bo\
x selected":"box",style:{left:Je(a.x),top:Je(a.y),width:Je(a.width),height:Je(a.height)},role:"button",tabIndex:0,"aria-label":`Place layer ${t.number}`,onPointerDown:c,onPointerMove:f,onLostPointerCapture:d,
onFocus:()=>r(t.number),onKeyDown:m,children:[o("span",{children:t.number}),g&&Object.keys(Vr).map(_=>o("i",{"data-handle":_}))]}),s!==null&&o("div",{class:"guide",style:{left:Je(s),insetBlock:0}}),l!==
null&&o("div",{class:"guide",style:{top:Je(l),insetInline:0}})]})}function Qr(e){let t=ae(e.channel).filter(r=>r.number===e.selected||Yr(r)<1),n=r=>r.number!==e.selected?1:Yr(r)<1?2:0;return o(S,{children:t.
map(r=>o("div",{class:"sheet",style:{zIndex:n(r)},children:o(ts,{...e,layer:r})},r.number))})}function ns({channel:e,layer:t}){let n=t?Ne(e,t):null,[r,a]=ct(n?.position??0,u=>h("post",`${C}/seek`,{channel:e.name,layer:t.number},{position_s:u})),[i,s]=y(null),l=t?.status.state==="paused";return o(
"div",{class:"line",children:[o("span",{class:"figure dim",children:n?K(Math.floor(i??r)):"\u2013:\u2013\u2013"}),o("input",{class:"grow",type:"range","aria-label":"Position","aria-valuetext":K(r),min:n?.
from??0,max:n?.to??1,step:"any",value:i??r,disabled:!n||Se(e,t),onInput:({currentTarget:u})=>(l?a:s)(u.valueAsNumber),onChange:()=>{i!==null&&a(i),s(null)},onBlur:()=>s(null)}),o("span",{class:"figure\
 dim",children:n?K(n.to):"\u2013:\u2013\u2013"})]})}function os({channel:e,layer:t}){let n={channel:e.name,layer:t?.number??0},[r,a]=[t?.source,t?.status.state==="paused"],i=r?.type==="file"||r?.type===
"playlist"?!!r.loop:void 0;return o(S,{children:[o(E,{class:"steady",call:h("post",a?`${C}/resume`:`${C}/pause`,n),shortcut:"P",disabled:!r,children:a?"Resume":"Pause"}),o(E,{call:h("patch",C,n,{source:{
loop:!i}}),shortcut:"L",pressed:!!i,disabled:i===void 0,children:"Loop"})]})}function rs(e){let[t,n]=y(!1);return G(()=>{if(!t)return;let r=new AbortController;return Hr(e,r.signal,a=>a instanceof M&&
D(a)),()=>r.abort()},[t,e]),[t,n]}function So({channel:e,delayMs:t}){let{path:n}=h("get",`${F}/preview.jpg`,{channel:e.name,query:{height:innerWidth*devicePixelRatio>2e3?540:360}});return o(xe,{path:n,
label:"What is on air",rate:25,urgent:!0,delayMs:t,placeholder:"No picture"})}function ei({channel:e,layer:t,select:n}){let[r,a]=rs(e.name),[i,s]=y(!1),[l,u]=y(!1),p=Pr(e)/(16/9),c={width:`${Math.min(
1,p)*100}%`,height:`${Math.min(1,1/p)*100}%`};return o("section",{class:"monitor panel on-air","aria-label":"Program",children:[o("header",{children:[o("h2",{children:"Program"}),o(k,{class:"grow dim",
children:t?`Layer ${t.number} \xB7 ${ye(e,t)}`:""}),t&&o(bt,{channel:e,layer:t})]}),o("div",{class:"stage",children:[o(So,{channel:e,delayMs:r?vo*1e3:0}),o("div",{class:"frame",style:c,children:[(l||i)&&
o(Zr,{}),i&&o(Qr,{channel:e,selected:t?.number,select:n})]})]}),o("div",{class:"controls",children:[P.value&&o(ns,{channel:e,layer:t},t?.number),o("div",{class:"line",children:[o(os,{channel:e,layer:t}),
o("span",{class:"grow"}),P.value&&o(ne,{isOn:i,set:s,shortcut:"A",children:"Arrange"}),o(ne,{isOn:l,set:u,shortcut:"S",children:"Safe"}),o(ne,{isOn:r,set:a,shortcut:"H",children:"Listen"})]})]})]})}var ni=new File([Xr],"lower-third.html"),ti=`templates/${ni.name}`;function oi({channel:e}){let[t,n]=y(),{value:r,refusal:a}=Fe(s=>it(h("get","/v1/templates",{}),s),[t,ut(15e3)]);if(!r)return a?o(B,{children:a.
message}):o(R,{title:"Reading the templates\u2026"});let i=r.find(s=>s.path===t)??r[0];return i?o("div",{class:"graphics",children:[o("section",{class:"panel","aria-label":"Templates",children:[o("hea\
der",{children:o("h2",{children:"Templates"})}),o("ul",{class:"scrolls choices",children:r.map(s=>{let l=ho(e,s);return o("li",{children:o("button",{type:"button","aria-pressed":s===i,onClick:()=>n(s.
path),children:[o("span",{class:"what",children:[o(k,{children:fo(s)}),o(k,{class:"dim small",children:s.path})]}),l!==void 0&&o(T,{tone:_n(e,l,s)?.playing===!1?"plain":"air",children:l})]})},s.path)})})]}),
P.value&&o(Ur,{channel:e,template:i},i.path),o("section",{class:"monitor panel on-air","aria-label":"Program",children:[o("header",{children:o("h2",{children:"Program"})}),o(So,{channel:e})]})]}):o(R,
{title:"No templates yet",children:[o("p",{children:["Put an HTML template or an OGraf graphic among the ",o("a",{href:"#/media",children:"media"}),". Plain text and clocks need none: add a layer of t\
ext."]}),Pe.value&&o(E,{class:"primary",call:h("put","/v1/media/{path}",{path:ti},ni),onReply:s=>s?D(s):n(ti),children:"Add a sample lower third"})]})}var It=L({type:"cut"});function Jt(e,t,n){let r={source:{type:"file",path:n},transition:It.value};return h("put",`${C}/next`,{channel:e.name,layer:t},r)}function wn(e,t,n){let[r,a,i]=[e.layers[t],{channel:e.
name,layer:t},{type:"file",path:n}];return r&&Se(e,r)?h("post",`${I}/events`,a,{source:i}):r?.source?.type==="playlist"?h("post",`${C}/items`,a,i):Jt(e,t,n)}function wo(e,t){let n=e.layers[t]?.next;return n?
{...n,status:void 0}:void 0}function Cn({channel:e,layer:t,onClose:n,onDone:r}){let{properties:a}=se(ee("Cue"),i=>["source","transition","auto"].includes(i));return o(Y,{title:"Cue a source",hint:"It \
waits in preview until you take it. With Auto, it follows when the layer's clip ends.",schema:{properties:{layer:{type:"integer"},...a}},initial:{layer:t,...wo(e,t)??{source:{type:"file",path:""},transition:It.
value}},submit:"Cue",check:Jr,call:({layer:i,...s})=>h("put",`${C}/next`,{channel:e.name,layer:i},s),onClose:n,onDone:({layer:i})=>r?.(i)})}var ri=["rect","fit","rotation_deg","crop","flip","anchor","corner_pin","clip"],ii=["volume_db","mute","pan","delay_ms","audio_map"];function is({source:e}){let t=e?te(ee("Source")).discriminator?.mapping[e.
type]:void 0;return se({$ref:t},n=>!["type","items","path","folder","url"].includes(n))}function ai({channel:e,layer:t}){let[n,r]=y([]),[a,i]=y(null);if(!t)return o(R,{title:"No layer is selected"});let s=a??
{...t};async function l(d){let m=Ce(s,d);if(Object.keys(m).length===0)return r([]);i(d);let g=await X(h("patch",C,{channel:e.name,layer:t.number},m));r(g?.faults??[]),i(_=>_===d?null:_)}let u=Object.keys(
te(ee("Layer")).properties??{}),p={Geometry:ri,Picture:u.filter(d=>![...ri,...ii,"source"].includes(d)),Sound:ii},c=d=>n.filter(({field:m})=>d.some(g=>gt(m,g))),f=is(t);return o(lo,{value:!0,children:o(
"div",{class:"scrolls inspector",children:[o("p",{class:"dim",children:["Layer ",t.number,". A change goes on air as you enter it."]}),o(B,{children:n.find(d=>!c(u).includes(d))?.detail}),Object.keys(
f.properties??{}).length>0&&o(Ie,{label:"Source",faults:c(["source"]),open:!0,children:o(me,{schema:f,value:s.source??{},onChange:d=>{l({...s,source:d})},path:"source",faults:c(["source"])})}),Object.
entries(p).map(([d,m])=>o(Ie,{label:d,faults:c(m),open:!0,children:o(me,{schema:se(ee("Layer"),g=>m.includes(g)),value:s,onChange:g=>{l(g)},path:"",faults:c(m),unfolded:!0})},d))]})})}var xn=-60,as=[0,-9,-18,-30,-42,-60],ss=-200;function si(e){return Math.min(1,Math.max(0,e/xn))}function St({channel:e,layer:t,bars:n,lying:r}){let a=re.value?null:Lt(e).value,i=(t===void 0?a?.master:
a?.layers[t])?.peak_db??[];return o("div",{class:r?"meter lying":"meter",role:"img","aria-label":`Peak ${at(Math.max(...i))} dBFS`,children:Array.from({length:n},(s,l)=>o("div",{children:o("i",{style:{
transform:`scale${r?"X":"Y"}(${si(i[l]??xn).toFixed(2)})`}})}))})}function li(){return o("div",{class:"meter-scale","aria-hidden":!0,children:as.map(e=>o("span",{style:{top:`${si(e)*100}%`},children:Math.
abs(e)}))})}function En({label:e,db:t=0,set:n}){let[r,a]=ct(t,n);return o("div",{class:"fader",children:[P.value&&o("input",{type:"range","aria-label":e,"aria-valuetext":`${at(r)} dB`,title:"Double-cl\
ick for 0 dB",min:xn,max:12,step:.5,value:r,onInput:({currentTarget:{valueAsNumber:i}})=>a(i>xn?i:ss),onDblClick:()=>a(0)}),o("span",{class:"figure dim",children:[at(r)," dB"]})]})}var ls=-1;function us({channel:e}){let t=Lt(e).value?.loudness,n=[["M","Momentary loudness, in LUFS",t?.momentary_lufs],["S","Short-term loudness, in LUFS",t?.short_term_lufs],["I","Integrated loudnes\
s, in LUFS",t?.integrated_lufs],["TP","Highest true peak, in dBTP",t?.true_peak_db]];return o("dl",{class:"loudness",children:n.map(([r,a,i])=>o("div",{title:a,children:[o("dt",{children:r}),o("dd",{class:r===
"TP"&&(i??-1/0)>ls?"figure ending":"figure",children:at(i)})]}))})}function ui({channel:e}){let t={channel:e.name};return o("section",{class:"panel master","aria-label":"Master sound",children:[o("hea\
der",{children:o("h2",{children:"Master"})}),o("div",{class:"strip",children:[o(li,{}),o(St,{channel:e.name,bars:e.audio_channels??2}),o(En,{label:"Master volume",db:e.volume_db,set:n=>h("patch",F,t,{
volume_db:n})})]}),o(us,{channel:e.name}),o(E,{class:"quiet",call:h("post",`${F}/meters/reset`,t),label:"Reset loudness",children:"Reset"})]})}var Co=e=>`application/x-lamina-${e}`;function kn(e,t){return P.value?{draggable:!0,onDragStart:n=>n.dataTransfer?.setData(Co(e),t)}:{}}function Xe(e){let t=r=>Object.keys(e).find(a=>r.dataTransfer?.types.
includes(Co(a))),n=(r,a)=>{r.currentTarget.toggleAttribute("data-over",a),r.preventDefault(),r.stopPropagation()};return{onDragOver:r=>t(r)&&n(r,!0),onDragLeave:r=>n(r,!1),onDrop:r=>{let a=t(r);a&&(n(
r,!1),e[a]?.(r.dataTransfer.getData(Co(a))))}}}var cs=["cut","mix","dip","wipe","push","slide"],ci=25;function ps({channel:e,number:t}){let n=wo(e,t),r=n?n.transition??{type:"cut"}:It.value,a=r.type!=="cut"&&r.type!=="stinger",i=a&&r.frames||ci;async function s(l){
let u=n?await X(h("put",`${C}/next`,{channel:e.name,layer:t},{...n,transition:l})):null;D(u),u||(It.value=l)}return o(S,{children:[o("select",{"aria-label":"Transition",value:r.type,onChange:({currentTarget:{
value:l}})=>{s(l==="cut"?{type:l}:{type:l,frames:i})},children:[...new Set([...cs,r.type])].map(l=>o("option",{value:l,children:$(l)}))}),a&&o("input",{class:"short",type:"number","aria-label":"Frames",
title:"Frames",min:1,defaultValue:i,onChange:({currentTarget:l})=>{s({...r,frames:l.valueAsNumber||ci})}},i)]})}function pi({channel:e,number:t}){let[n,r]=[{channel:e.name,layer:t},e.layers[t]?.next],
a=r&&r.source?.type!=="file";return o("section",{class:r?"monitor panel cued":"monitor panel","aria-label":"Preview",children:[o("header",{children:[o("h2",{children:"Preview"}),o(k,{class:"grow dim",
children:`Layer ${t}${r?` \xB7 ${le(r.source)}`:""}`}),r?.auto&&o(T,{tone:"cued",children:"Auto"}),r?.status.error&&o(T,{tone:"fault",title:r.status.error,children:$(r.status.state)}),r?.status.duration_s&&
o("span",{class:"figure",children:K(r.status.duration_s)})]}),o("div",{...Xe({media:i=>{X(Jt(e,t,i)).then(D)}}),children:o(xe,{path:r&&h("get",`${C}/next/preview.jpg`,{...n,query:{height:360}}).path,label:"\
What is cued",rate:a?12:2,placeholder:r?"No picture":"Nothing is cued"},JSON.stringify(r?.source))}),P.value&&o("div",{class:"controls",children:[o("div",{class:"line",children:[o(U,{shortcut:"C",dialog:i=>o(
Cn,{channel:e,layer:t,onClose:i}),children:r?"Edit cue\u2026":"Cue\u2026"}),o(E,{call:h("delete",`${C}/next`,n),disabled:!r,children:"Drop cue"})]}),o("div",{class:"line",children:[o(ps,{channel:e,number:t}),
o(E,{class:"take grow",call:h("post",`${C}/take`,n),shortcut:"T",disabled:!r,children:"Take"})]})]})]})}function mi({channel:e,select:t},n){return Xe({media:r=>{t(n),X(wn(e,n,r)).then(D)}})}function ms({channel:e,layer:t}){let n=Ne(e,t);return n?o("i",{class:"played",style:{transform:`scaleX(${(n.position-
n.from)/(n.to-n.from)})`}}):null}function fs({layer:e,shortcut:t,...n}){let{channel:r,selected:a,select:i}=n,{number:s,status:l,source:u,next:p}=e,[c,f]=[{channel:r.name,layer:s},s===a],d=Se(r,e)?"Sch\
edule":u&&$(u.type);return o("li",{class:f?"layer selected":"layer","aria-label":`Layer ${s}`,onClick:()=>i(s),...mi(n,s),children:[o("button",{type:"button",class:"number","aria-label":`Select layer ${s}`,
"aria-pressed":f,"aria-keyshortcuts":t,children:s}),o(xe,{path:l.state==="empty"?null:h("get",`${C}/preview.jpg`,{...c,query:{height:90}}).path,label:"Its source",rate:2}),o("div",{class:"what",children:[
o(k,{children:ye(r,e)}),o("div",{class:"line",children:[o(zr,{layer:e}),p&&o(T,{tone:"cued",children:["Next: ",le(p.source)]}),l.error?o(k,{class:"faulty",children:l.error}):o("span",{class:"dim clipp\
ed",children:d})]})]}),o(bt,{channel:r,layer:e}),o("div",{class:"sound",children:[o(St,{channel:r.name,layer:s,bars:2,lying:!0}),o(En,{label:`Volume of layer ${s}`,db:e.volume_db,set:m=>h("patch",C,c,
{volume_db:m})})]}),o(E,{call:h("patch",C,c,{mute:!e.mute}),pressed:!!e.mute,class:"mute",shortcut:f?"M":void 0,children:"Mute"}),o(E,{call:h("delete",C,c),confirm:!0,class:"danger",shortcut:f?"Delete":
void 0,children:"Off air"}),o(ms,{channel:r,layer:e})]})}function fi(e){let{channel:t,selected:n,select:r}=e,[a,i]=[ae(t).reverse(),ve(t)],[s,l]=[a.findLast(({number:u})=>u>n),a.find(({number:u})=>u<n)];
return o("section",{class:"panel stack","aria-label":"Layers",...mi(e,i),children:[o("header",{children:[o("h2",{children:"Layers"}),o("span",{class:"grow dim clipped",children:P.value&&"Drop a file o\
n a layer to cue it there, or here for a new layer."}),o(U,{shortcut:"N",dialog:u=>o(Cn,{channel:t,layer:i,onClose:u,onDone:r}),children:"Add layer\u2026"})]}),a.length===0?o(R,{title:"Nothing is on a\
ir",children:P.value&&o("p",{children:"Drag a file here from the media bin, then press Take."})}):o("ul",{class:"scrolls",children:a.map(u=>o(fs,{...e,layer:u,shortcut:u===s?"K":u===l?"J":void 0},u.number))})]})}var di=4;function wt({label:e,rows:t,height:n,keyOf:r,reveal:a,children:i}){let s=Q(null),[l,u]=y(0),[p,c]=y(0);tt(()=>{let d=new ResizeObserver(()=>c(Math.ceil((s.current?.clientHeight??0)/n)));return d.
observe(s.current),()=>d.disconnect()},[n]),tt(()=>{a&&(s.current.scrollTop=(a.index-2)*n)},[a]);let f=Math.max(0,Math.min(l,t.length-p)-di);return o("div",{ref:s,class:"rows",role:"group","aria-label":e,
tabIndex:0,onScroll:({currentTarget:d})=>u(Math.floor(d.scrollTop/n)),children:o("ul",{style:{height:`${t.length*n}px`,paddingTop:`${f*n}px`},children:t.slice(f,f+p+2*di).map((d,m)=>o("li",{style:{height:`${n}\
px`},"aria-setsize":t.length,"aria-posinset":f+m+1,children:i(d,f+m)},r(d)))})})}function On(e,t=""){ht();let{files:n}=V.value;return de(()=>{let r=e.toLowerCase().split(/\s+/);return n.filter(({path:a})=>a.startsWith(t)&&r.every(i=>a.toLowerCase().includes(i)))},[n,e,t])}function Pn({
value:e,set:t}){return o("input",{class:"grow",type:"search","aria-label":"Search media",placeholder:"Search",value:e,onInput:({currentTarget:n})=>t(n.value)})}function ds(){let{files:e,isWhole:t,error:n}=V.
value;return n?o(B,{children:n}):t?e.length>0?o(R,{title:"No file matches"}):o(R,{title:"No media yet",children:Pe.value&&o("p",{children:"Drop files here, or copy them into the server's media folder."})}):
o(R,{title:"Reading the library\u2026"})}function Tn({files:e,children:t}){return e.length===0?o(ds,{}):o(wt,{label:"Media files",rows:e,height:46,keyOf:({path:n})=>n,children:n=>o("div",{class:"row f\
ile",...kn("media",n.path),children:[o(xe,{path:n.thumbnail,label:"Thumbnail",placeholder:n.audio.length>0&&!n.video?"\u266A":void 0},n.modified),o("div",{class:"what",children:[o(k,{class:n.error?"di\
m":"",children:Ze(n.path)}),o(k,{class:"dim small",children:n.path.slice(0,-Ze(n.path).length)})]}),o("span",{class:"figure dim length",children:n.duration_s?K(n.duration_s):""}),t(n)]})})}var Le=L([]),hi=Promise.resolve();function Xt(e,t){Object.assign(e,t),Le.value=[...Le.value]}function hs(e){return new Promise((t,n)=>{let r=new XMLHttpRequest;r.open("PUT",_e(h("put","/v1/media/{path\
}",{path:e.path}).path));for(let[a,i]of Object.entries(an()))r.setRequestHeader(a,i);r.upload.onprogress=({loaded:a,total:i})=>Xt(e,{sent:i?a/i:0}),r.onload=()=>r.status<300?t():n(M.read(r.status,r.responseText)),
r.onerror=r.onabort=()=>n(new M(0,"The connection broke before the server had all of it.")),e.canceled.signal.onabort=()=>r.abort(),r.send(e.file)})}async function gs(e,t){let n=!t&&await H(h("get","/\
v1/media/{path}",{path:e.path})).catch(()=>null);if(!e.canceled.signal.aborted){if(n)return Xt(e,{state:"exists"});Xt(e,{state:"sending"}),await hs(e),ko(e),Ft()}}function xo(e,t){Xt(e,{state:"waiting",
sent:0,error:void 0}),hi=hi.then(()=>gs(e,t)).catch(n=>Xt(e,{state:"failed",error:M.from(n).message}))}function Eo(e,t){for(let n of e){let r=[...t.split("/").filter(Boolean),n.name].join("/"),a={file:n,
path:r,state:"waiting",sent:0,canceled:new AbortController};Le.value=[...Le.value,a],xo(a,!1)}}function ko(e){e.canceled.abort(),Le.value=Le.value.filter(t=>t!==e)}addEventListener("beforeunload",e=>{
Le.value.some(({state:t})=>t==="sending")&&e.preventDefault()});function An({folder:e}){let t=Q(null);return Pe.value?o(S,{children:[o("button",{type:"button",onClick:()=>t.current?.click(),children:"Upload\u2026"}),o("input",{ref:t,type:"file",multiple:!0,hidden:!0,
onChange:({currentTarget:n})=>{Eo(n.files??[],e),n.value=""}})]}):null}function Ln({folder:e,children:t}){return o("div",{class:"column grow",onDrop:({dataTransfer:n})=>Pe.value&&Eo(n?.files??[],e),children:[
o("ul",{class:"uploads","aria-label":"Uploads",children:Le.value.map(n=>o("li",{children:[o("div",{class:"line",children:[o(k,{class:"grow",children:n.path}),n.state==="sending"&&o("progress",{"aria-l\
abel":`Upload of ${n.path}`,value:n.sent}),n.state==="waiting"&&o("span",{class:"dim",children:"Waiting"}),(n.state==="exists"||n.state==="failed")&&o("button",{type:"button",onClick:()=>xo(n,n.state===
"exists"),children:n.state==="exists"?"Replace":"Try again"}),o("button",{type:"button",class:"quiet",onClick:()=>ko(n),children:"Cancel"})]}),o(B,{children:n.state==="exists"?"There is already a file\
 of this name.":n.error})]}))}),t]})}function Rn({verb:e,onPick:t}){let[n,r]=y(""),a=On(n);return o(S,{children:[o("div",{class:"line padded",children:[o(Pn,{value:n,set:r}),o(An,{folder:""})]}),o(Ln,{folder:"",children:o(Tn,{files:a,children:({
path:i})=>o("button",{type:"button",class:"quiet","aria-label":`${e} ${i}`,disabled:!t,onClick:()=>t?.(i),children:e})})})]})}function Oo({channel:e}){let[t,n]=y(Dt(e)?.number??ve(e)),[r,a]=y(Dt(e)?"inspector":"media"),i=e.layers[t];return o("div",{class:"with-side",children:[o("div",{class:"desk",children:[o("div",{class:"m\
onitors",children:[o(pi,{channel:e,number:t}),o(ei,{channel:e,layer:i,select:n}),o(ui,{channel:e})]}),o(fi,{channel:e,selected:t,select:n})]}),P.value&&o("aside",{class:"panel side","aria-label":"Insp\
ector and media",children:[o("div",{class:"tabs",children:[o(ne,{class:"tab",isOn:r==="inspector",set:()=>a("inspector"),shortcut:"I",children:"Inspector"}),o(ne,{class:"tab",isOn:r==="media",set:()=>a(
"media"),shortcut:"B",children:"Media bin"})]}),r==="inspector"?o(ai,{channel:e,layer:i},t):o(Rn,{verb:"Cue",onPick:s=>{X(Jt(e,t,s)).then(D)}})]})]})}var Po={type:"string"},gi=({url:e="",bitrate:t})=>({type:"stream",url:e,video:{bitrate:t}}),vi=[{label:"YouTube",hint:"The stream key is in YouTube Studio, under Go live. Sending begins at once.",fields:{
key:{type:"string",title:"Stream key",format:"password"}},output:({key:e="",bitrate:t})=>({type:"stream",url:`rtmp://a.rtmp.youtube.com/live2/${e.trim()}`,video:{bitrate:t,key_interval_s:2}})},{label:"\
SRT",hint:"This address waits for a caller. To call a receiver, give its own, like srt://host:9000.",fields:{url:Po},initial:()=>({url:"srt://0.0.0.0:9000?mode=listener"}),output:gi},{label:"UDP",hint:"\
MPEG-TS to one machine, or to a multicast group like udp://239.0.0.1:5000.",fields:{url:Po},initial:()=>({url:"udp://127.0.0.1:5000"}),output:gi},{label:"HLS",hint:"Served from here, for web players a\
nd CDNs.",fields:{},output:({bitrate:e})=>({type:"hls",video:{bitrate:e}})},{label:"Record",hint:"A file in the server's recordings folder. Recording begins at once.",fields:{path:{type:"string",title:"\
File"}},initial:({name:e})=>({path:`${e}-${De(Date.now())}-${pe(Date.now()).replaceAll(":","")}.mp4`}),output:({path:e="",bitrate:t})=>({type:"file",path:e,video:{bitrate:t}})}];function vs(e,t){let n=t;
for(let r=2;n in e.outputs;r++)n=`${t}-${r}`;return n}function yi({channel:e,preset:t,onClose:n}){let r="key"in t.fields,a=({key:i})=>r&&!i?.trim()?[{field:"key",detail:"The stream key is missing."}]:
[];return o(Y,{title:`New output: ${t.label}`,hint:t.hint,schema:{properties:{name:Po,...t.fields,bitrate:{type:"integer",title:"Video bit rate",default:"To suit the format"}}},initial:{name:vs(e,t.label.
toLowerCase()),...t.initial?.(e)},submit:"Start output",check:i=>[...yn(i),...a(i)],call:i=>h("put",ot,{channel:e.name,output:i.name},t.output(i),rt),fieldOf:({field:i},s)=>s===412?"name":i==="url"&&r?
"key":i.replace(/^video\./,""),onClose:n})}var ys=24*3600;async function _i(e){if(!be.value)return _e(e);let{url:t}=await H(h("post","/v1/signed-urls",{},{path:e,valid_for_s:ys}));return t.startsWith("/")?_e(t):t}function _s(e,t){if(t.type==="\
stream"){let r=/^srt:\/\/(?:0\.0\.0\.0|\[::\])?(:\d+).*[?&]mode=listener/.exec(t.url);return{shown:t.url,copied:()=>r?`srt://${location.hostname}${r[1]}`:t.url}}let{path:n}=t.type==="hls"?h("get",`${ot}\
/{file}`,{channel:e.name,output:t.name,file:"index.m3u8"}):h("get","/v1/recordings/{path}",{path:t.path});return{shown:t.type==="file"?t.path:_e(n),copied:()=>_i(n)}}function bs({channel:e,output:t}){
let{name:n,status:r}=t,[a,{shown:i,copied:s}]=[{channel:e.name,output:n},_s(e,t)],l=r.encoders.map(({name:p,width:c,height:f})=>`${p} ${c}\xD7${f}`).join(", "),u=r.dropped_frames>0&&`${ie(r.dropped_frames,
"frame")} dropped`;return o("tr",{children:[o("th",{scope:"row",children:o(k,{children:n})}),o("td",{children:o(_t,{output:t})}),o("td",{children:[o(k,{children:i}),r.error?o("span",{class:"faulty",children:r.
error}):o(k,{class:"dim small",children:[l,u].filter(Boolean).join(" \xB7 ")})]}),o("td",{class:"figure",children:Or(r.bitrate)}),o("td",{class:"figure dim",children:cn(r.bytes_sent)}),o("td",{children:o(
"div",{class:"line",children:[o(pt,{text:s,children:"Copy URL"}),o(U,{class:"quiet",dialog:p=>o(Y,{title:`Output ${n}`,hint:"Saving a change starts it afresh, with a gap of about a second.",schema:se(
{$ref:te(ee("Output")).discriminator?.mapping[t.type]},c=>c!=="type"),initial:{...t},submit:"Save",call:(c,f)=>h("patch",ot,a,Ce(f,c)),onClose:p}),children:"Edit\u2026"}),o(E,{class:"danger",call:h("d\
elete",ot,a),confirm:!0,children:"Remove"})]})})]})}function bi({channel:e}){let t=Object.values(e.outputs),{path:n}=h("get",`${F}/stream.ts`,{channel:e.name});return o("div",{class:"page",children:[o(
"section",{class:"panel","aria-label":"Outputs",children:[o("header",{children:[o("h2",{class:"grow",children:"Outputs"}),P.value&&o("span",{class:"dim",children:"Add"}),vi.map(r=>o(U,{dialog:a=>o(yi,
{channel:e,preset:r,onClose:a}),children:r.label}))]}),t.length===0?o(R,{title:"This channel is sent nowhere yet",children:P.value&&o("p",{children:"Choose a kind of output above."})}):o("table",{class:"\
outputs",children:[o("thead",{children:o("tr",{children:[["Name","State","Address","Bit rate","Sent"].map(r=>o("th",{children:r})),o("td",{})]})}),o("tbody",{children:t.map(r=>o(bs,{channel:e,output:r},
r.name))})]})]}),o("section",{class:"panel","aria-label":"Watch in a player",children:o("header",{children:[o("h2",{children:"Watch in a player"}),o(k,{class:"grow",children:_e(n)}),o(T,{tone:e.status.
viewers>0?"good":"plain",children:ie(e.status.viewers,"viewer")}),o(pt,{text:()=>_i(n),children:"Copy URL"})]})}),be.value&&o("p",{class:"dim",children:"A copied URL of this server is signed, and work\
s for a day."})]})}var Ss=["failed","feed_lost","stand_in","interrupted"];async function ws(e,t){let n=URL.createObjectURL(await(await he(e)).blob());Object.assign(document.createElement("a"),{href:n,download:t}).click(),
setTimeout(()=>URL.revokeObjectURL(n),6e4)}function Si({channel:e}){let[t,n]=y(""),r=t||De(Mt(e)),a={channel:e.name,query:{from:new Date(`${r}T00:00`).toJSON(),until:new Date(`${r}T24:00`).toJSON()}},
{value:i,refusal:s}=Fe(async u=>(await it(h("get",`${F}/as-run`,a),u)).reverse(),[r,Rt(e.name).value]);return o(S,{children:[o("div",{class:"line padded",children:[o("input",{type:"date","aria-label":"\
Day",defaultValue:r,onChange:({currentTarget:u})=>n(u.value)}),o("span",{class:"grow"}),o("button",{type:"button",onClick:()=>{ws(h("get",`${F}/as-run.csv`,a),`${e.name}-${r}.csv`).catch(u=>D(M.from(u)))},
children:"Download CSV"})]}),o(B,{children:s?.message}),i?.length===0?o(R,{title:"Nothing was logged on this day",children:o("p",{children:"The log holds what a schedule has put on air."})}):o(wt,{label:"\
As-run log",rows:i??[],height:32,keyOf:({start:u,id:p,frames:c})=>`${u} ${p} ${c}`,children:u=>o("div",{class:u.on_air?"row listed now":"row listed",children:[o("span",{class:"mark",children:u.on_air&&
o(T,{tone:"air",children:"Now"})}),o("span",{class:"figure",children:pe(u.start)}),o(k,{class:"title",children:u.title||u.source}),o(k,{class:"grow dim",children:u.detail??u.source}),u.reason&&o(T,{tone:Ss.
includes(u.reason)?"fault":"warning",children:$(u.reason)}),o("span",{class:"dim length",children:$(u.kind)}),o("span",{class:"figure dim length",children:u.on_air?"":K(u.duration_s)})]})})]})}var Cs=2e4;function wi(e){let t=new Map;for(let n of e)(t.get(n.id)??t.set(n.id,[]).get(n.id)).push(n);return t}function Ci({id:e,title:t,start:n,end:r}){return{id:e,title:t,start:Date.parse(n),end:r?
Date.parse(r):1/0}}function xi(e){let[t,n]=[{channel:e.name},!!e.status.schedule],[r,a]=[eo(e.name).value,ut(Cs)],i=(c,f)=>Fe(async d=>n?c(d):void 0,[n,r,f]).value,s=i(async c=>{let f=await he(h("get",
I,t),{signal:c});return{schedule:await f.json(),tag:f.headers.get("ETag")??""}}),l=i(c=>H(h("get",`${I}/programs`,t),c),a),u=i(c=>H(h("get",`${I}/check`,t),c),a),p=i(c=>H(h("get",`${I}/now`,t),c),Rt(e.
name).value);return de(()=>{if(!n||!s)return;let c=(l??[]).map(Ci),[f,d]=[p?.now,p?.next].map(m=>m?Ci(m):void 0);return{...s,airings:c,airingsOf:wi(c),findingsOf:wi(u??[]),now:f,next:d}},[n,s,l,u,p])}var xs=500;function Es({faults:e}){return o(S,{children:[o(B,{children:`Nothing was imported. The file has ${ie(e.length,"fault")}:`}),o("table",{class:"faults",children:o("tbody",{children:e.slice(0,
xs).map(({field:t,detail:n})=>o("tr",{children:[o("th",{scope:"row",children:t.replace("row","Row")}),o("td",{children:n.replace(/^row \d+[:,]? ?/,"")})]}))})})]})}function $n({hint:e,route:t,initial:n={},
call:r,onClose:a}){let[i,s]=y(),[l,u]=y(n),[p,c]=y([]),[f,d]=y(!1),m=Ae.value?.paths[t]?.post?.parameters?.filter(v=>v.in==="query")??[],g=Object.fromEntries(m.map(({name:v,schema:b,description:x})=>[
v,{...b,description:x}])),_=p.filter(({field:v})=>/^row \d/.test(v));async function w(v){d(!0);let b=await X(r(i,l));if(d(!1),!b)return a();c(b.faults),(b.status===0||b.faults.some(({field:x})=>!(x in
g)))&&(v.querySelector("[type=file]").value="",s(void 0))}return o(dt,{title:"Import a file",onClose:a,children:o("form",{onSubmit:v=>{v.preventDefault(),w(v.currentTarget)},children:[o("div",{class:"\
body",tabIndex:0,children:[o("p",{class:"dim",children:e}),o("div",{class:"field",children:[o("label",{for:"imported",children:"File"}),o("input",{id:"imported",type:"file",onChange:({currentTarget:v})=>s(
v.files?.[0])})]}),o(me,{schema:{properties:g},value:l,onChange:v=>u(v),path:"",faults:p.filter(v=>!_.includes(v))}),_.length>0&&o(Es,{faults:_})]}),o(mo,{submit:"Import",call:()=>r(i??new File([],"sc\
hedule.csv"),l),disabled:!i||f,onClose:a})]})})}function Bt(e){if(e.type!=="file"||e.folder==="recordings"||!V.value.isWhole)return;let t=ao.value.get(e.path);return t?t.error?"unplayable":void 0:"missing"}function Ut(e,t){if(Bt(e))return 0;if(e.duration_s!=
null)return e.duration_s;let n=e.type==="file"&&!e.loop&&e.folder!=="recordings"&&ao.value.get(e.path);return n?n.duration_s?(Math.min(e.out_s??1/0,n.duration_s)-(e.in_s??0))/(e.speed??1):t.still_s??1/0:
1/0}var Ei=()=>!0;function Mn(e){let{rows:t,now:n,next:r,move:a,insert:i,mayMove:s=Ei,mayLand:l=Ei}=e,[u]=y({index:t.findIndex(({id:f})=>f===(n??r))}),p=f=>Xe(l(f)?{media:d=>{X(i(d,f)).then(D)},row:d=>{let m=t.
findIndex(g=>g.id===d);m>=0&&s(m)&&m!==f&&X(a(m,f)).then(D)}}:{}),c=(f,d)=>d>=0&&d<=t.length&&s(f)&&l(d);return o(S,{children:[t.length===0?o("div",{class:"column grow",...p(0),children:o(R,{title:"No\
thing is listed yet",children:P.value&&o("p",{children:"Drag files here from the media bin, or import a list."})})}):o(wt,{label:e.label,rows:t,height:32,keyOf:({id:f=""})=>f,reveal:u,children:(f,d)=>o(
"div",{class:`row listed ${f.id===n?"now":f.id===r?"next":""}`,...s(d)&&kn("row",f.id??""),...p(d),children:[o("span",{class:"mark",children:f.id===n?o(T,{tone:"air",children:"Now"}):f.id===r&&o(T,{tone:"\
cued",children:"Next"})}),e.children(f,d),o(E,{class:"quiet icon",label:"Move up",call:()=>a(d,d-1),disabled:!c(d,d-1),children:"\u2191"}),o(E,{class:"quiet icon",label:"Move down",call:()=>a(d,d+2),disabled:!c(
d,d+2),children:"\u2193"})]})}),P.value&&t.length>0&&o("div",{class:"last-drop dim",...p(t.length),children:"Drop here to put it last"})]})}function ki({channel:e,layer:t}){let[n,r]=[{channel:e.name,layer:t.number},t.source],a=!!r.watch,s=Fe(async p=>a?H(h("get",`${C}/items`,n),p):void 0,[r.watch,ut(3e3)]).value??r.items??[],l=s.reduce((p,c)=>p+
Ut(c,r),0),u=[a&&`Folder ${r.watch}`,ie(s.length,"item"),l>0&&l<1/0&&K(l)];return o(S,{children:[o("div",{class:"line padded wraps",children:[["loop","shuffle"].map(p=>o(E,{call:h("patch",C,n,{source:{
[p]:!r[p]}}),pressed:!!r[p],children:$(p)})),o("span",{class:"dim",children:u.filter(Boolean).join(" \xB7 ")}),o(k,{class:"grow faulty",children:t.status.error??""}),o(U,{dialog:p=>o(Y,{title:"Add an \
item",schema:{properties:{item:ee("Item")}},initial:{item:{type:"file",path:""}},submit:"Add",call:({item:c})=>h("post",`${C}/items`,n,c),fieldOf:({field:c})=>`item.${c.replace(/^source\.items\[\d+\]\./,
"")}`,onClose:p}),children:"Add item\u2026"}),o(U,{dialog:p=>o($n,{hint:"A CSV, M3U or ffplayout file with no start times. It replaces the list, and what is on air plays on.",route:`${C}/import`,call:(c,f)=>h(
"post",`${C}/import`,{...n,query:f},c),onClose:p}),children:"Import\u2026"})]}),o(Mn,{label:"Items",rows:s,now:t.status.item,next:t.status.next_item,mayMove:()=>!a,mayLand:()=>!a,move:(p,c)=>h("post",
`${C}/items/{item}/move`,{...n,item:s[p].id},{before:s[c]?.id}),insert:(p,c)=>h("post",`${C}/items`,n,{type:"file",path:p,before:s[c]?.id}),children:(p,c)=>{let[f,d,m]=[Bt(p),Ut(p,r),{...n,item:p.id??
""}];return o(S,{children:[o("span",{class:"figure dim length",children:c+1}),o(k,{class:"grow",children:st(p)}),f&&o(T,{tone:"fault",children:$(f)}),o("span",{class:"figure dim length",children:d>0&&
d<1/0&&K(d)}),o(E,{class:"quiet",call:h("post",`${C}/items/{item}/jump`,m),confirm:!0,children:"Play now"}),o(E,{class:"quiet danger",call:h("delete",`${C}/items/{item}`,m),confirm:!0,disabled:a,children:"\
Remove"})]})}})]})}var Oi=Intl.DateTimeFormat().resolvedOptions().timeZone;function To({channel:e,plan:t,onClose:n}){let r={channel:e.name};return o(Y,{title:t?"Schedule settings":"New schedule",hint:"The schedule takes\
 over this layer. Filler plays in its gaps, and in place of what fails.",schema:se(ee("Schedule"),a=>a!=="events"),initial:t?{...t.schedule,events:void 0}:{layer:e.layers[10]?ve(e):10,time_zone:Oi},submit:t?
"Save":"Make schedule",call:(a,i)=>t?h("patch",I,r,Ce(i,a)):h("put",I,r,a,rt),onClose:n})}function Ao({channel:e,event:t,onClose:n}){let r={channel:e.name,event:t?.id??""};return o(Y,{title:t?"Edit th\
e event":"Add an event",hint:"With no start, it follows the event before it.",schema:se(ee("ScheduleEvent"),a=>a!=="id"),initial:t??{source:{type:"file",path:""}},submit:t?"Save":"Add",call:(a,i)=>t?h(
"patch",`${I}/events/{event}`,r,Ce(i,a)):h("post",`${I}/events`,r,a),fieldOf:({field:a})=>a.replace(/^events\[\d+\]\./,""),onClose:n})}function Pi({channel:e,onClose:t}){return o(Y,{title:"Override th\
e schedule",hint:"It goes on air at once, until it ends or you rejoin.",schema:ee("Override"),initial:{source:{type:"file",path:""}},submit:"Put on air",call:n=>h("post",`${I}/override`,{channel:e.name},
n),onClose:t})}function Lo({channel:e,plan:t,onClose:n}){let r=t?.schedule.time_zone??"UTC";return o($n,{hint:`A CSV, M3U or ffplayout file. Merge replaces only the stretch of time that it covers.${t?
"":" The schedule takes over layer 10."}`,route:`${I}/import`,initial:{mode:"merge",time_zone:r==="UTC"?Oi:r},call:(a,i)=>h("post",`${I}/import`,{channel:e.name,query:i},a),onClose:n})}function Ht(e){return!!(e.start??e.repeat)}function Ti(e,t,n){let r=e.findIndex(({id:i})=>i===t);if(n>r)return!0;let a=e.findLastIndex((i,s)=>s<=r&&Ht(i));return a>0&&n<=a}function Ai(e,t,n){let[r,a]=[
e[t],e[0]],i=e.toSpliced(t,1);return n>0||t===0?i.toSpliced(n>t?n-1:n,0,r):[{...r,start:a.start,repeat:a.repeat},{...a,start:void 0,repeat:void 0},...i.slice(1)]}var ks={gap:"warning",overlap:"warning",trim:"warning",missing:"fault",unplayable:"fault"};function Os({channel:e}){let[t,n]=[{channel:e.name},e.status.schedule?.mode];return o(S,{children:[o(E,{class:"\
take",call:h("post",`${I}/take`,t),confirm:!0,shortcut:"T",children:"Take next"}),o(E,{call:h("post",`${I}/hold`,t),pressed:n==="hold",disabled:n==="hold",children:"Hold"}),o(E,{call:h("post",`${I}/sk\
ip`,t),confirm:!0,children:"Skip"}),o(E,{call:h("post",`${I}/rejoin`,t),confirm:!0,children:"Rejoin"}),o(U,{dialog:r=>o(Pi,{channel:e,onClose:r}),children:"Override\u2026"})]})}function Ps({channel:e,
plan:t,event:n,edit:r}){let[a,i]=[n.id??"",Mt(e)],s=t.airingsOf.get(a)??[],l=[t.now,t.next].find(c=>c?.id===a)??s.find(({end:c})=>c>i)??s.at(-1),u=l?.start??n.start,p=new Map(t.findingsOf.get(a)?.map(
c=>[c.kind,c.detail]));return o(S,{children:[o("span",{class:Ht(n)?"figure start hard":"figure start dim",title:Ht(n)?"A hard start":"It follows on",children:u?$t(u,i):n.repeat?.time}),o(k,{class:l&&l.
end<=i?"title dim":"title",children:n.title||le(n.source)}),o(k,{class:"grow dim",children:n.title?le(n.source):""}),n.repeat&&o(T,{tone:"plain",children:"Repeats"}),[...p].map(([c,f])=>o(T,{tone:ks[c],
title:f,children:$(c)})),o("span",{class:"figure dim length",children:l&&l.end<1/0&&K((l.end-l.start)/1e3)}),P.value&&o("button",{type:"button",class:"quiet",onClick:r,children:"Edit\u2026"}),o(E,{class:"\
quiet danger",call:h("delete",`${I}/events/{event}`,{channel:e.name,event:a}),confirm:!0,children:"Remove"})]})}function Ts({channel:e,plan:t}){let[n,r]=[{channel:e.name},t.schedule.events??[]],[a,i]=y(
null),[s,l]=y(!1),u=de(()=>r.filter(({id:f=""})=>t.findingsOf.has(f)),[t]),p=s&&u.length>0,c=f=>!p&&Ti(r,t.now?.id,f);return o(S,{children:[o("div",{class:"line padded wraps",children:[o(Os,{channel:e}),
o("span",{class:"dim grow",children:ie(r.length,"event")}),u.length>0&&o(ne,{isOn:s,set:l,class:"caution",children:[u.length.toLocaleString("en")," to check"]}),o(U,{dialog:f=>o(Ao,{channel:e,onClose:f}),
children:"Add event\u2026"}),o(U,{dialog:f=>o(Lo,{channel:e,plan:t,onClose:f}),children:"Import\u2026"}),o(U,{class:"quiet",dialog:f=>o(To,{channel:e,plan:t,onClose:f}),children:"Filler and zone\u2026"})]}),
e.status.schedule?.last_error&&o(k,{class:"faulty padded-across",children:`Last fault: ${e.status.schedule.last_error}`}),o(Mn,{label:"Events",rows:p?u:r,now:t.now?.id,next:t.next?.id,mayMove:f=>!Ht(r[f])&&
c(f),mayLand:c,move:(f,d)=>h("patch",I,n,{events:Ai(r,f,d)},{"If-Match":t.tag}),insert:(f,d)=>h("post",`${I}/events`,n,{source:{type:"file",path:f},before:r[d]?.id}),children:f=>o(Ps,{channel:e,plan:t,
event:f,edit:()=>i(f)})},`${p} ${!!(t.now??t.next)}`),a&&o(Ao,{channel:e,event:a,onClose:()=>i(null)})]})}function Li({channel:e,plan:t}){return t?o(Ts,{channel:e,plan:t}):e.status.schedule?o(R,{title:"\
Reading the schedule\u2026"}):o(R,{title:"This channel has no schedule",children:[o("p",{children:"A schedule plays events at set times, and fills the gaps. For clips one after another, a playlist is \
enough."}),o("div",{class:"line",children:[o(U,{class:"primary",dialog:n=>o(To,{channel:e,onClose:n}),children:"New schedule\u2026"}),o(U,{dialog:n=>o(Lo,{channel:e,onClose:n}),children:"Import\u2026"})]})]})}var Ri=250;function $i(e,t){let n=t/Ri,r=[];for(let a of e){let[i,s]=[r.at(-1),a.end-a.start<n&&a.kind==="plain"?"many":a.kind];i?.kind===s&&a.end-a.start<n&&a.start-i.end<n?i.end=a.end:r.push({...a,kind:s,
title:s==="many"?"Short events":a.title})}return r}function Mi(e,t,n,r){let a=[],i=e.schedule.filler?"Gap: filler":"Gap",s=e.airings[0]?Math.min(e.airings[0].start,t):t;for(let{id:l,title:u,start:p,end:c}of e.
airings){if(p>=r)break;p-s>100&&a.push({title:i,start:s,end:p,kind:"gap"});let f=e.findingsOf.get(l)?.some(({kind:g})=>g==="missing"||g==="unplayable"),d=l===e.now?.id&&e.airingsOf.get(l).findLast(g=>g.
start<=t+100)?.start===p,m=l===e.next?.id&&e.airingsOf.get(l).find(g=>g.start>t)?.start===p;a.push({title:u,start:p,end:c,kind:f?"missing":d?"now":m?"next":"plain"}),s=Math.max(s,c)}return a.push({title:i,
start:s,end:r,kind:"gap"}),a.filter(({start:l,end:u})=>u>n&&l<r)}function Di(e,t,n){let[r,{item:a,state:i}]=[t.source,t.status],[s,l,u]=[r.items??[],fn(e),Ne(e,t)];if(!a||i==="ended")return[];let p=u?
l-(u.position-u.from)*1e3:l,c=u?l+u.left*1e3:1/0,f=[{title:ye(e,t),start:p,end:c,kind:"now"}],d=s.findIndex(({id:m})=>m===a);if(d<0||r.shuffle)return f;for(;c<n&&f.length<20*Ri&&(++d<s.length||r.loop);){
let m=s[d%s.length],g=c+Ut(m,r)*1e3,_=!f.some(({kind:w})=>w==="next");f.push({title:st(m),start:c,end:g,kind:Bt(m)?"missing":_?"next":"plain"}),c=g}return f}var Ro=6e4,Ni=[{label:"10 min",minutes:10,every:1},{label:"1 h",minutes:60,every:10},{label:"6 h",minutes:360,every:60},{label:"24 h",minutes:1440,every:180}],As=.15;function Fi({channel:e,plan:t,playlists:n}){
let[r,a]=y(),i=r??Ni[e.status.schedule?1:0],[s,l]=y(null),[u,p,c]=[fn(e),i.minutes*Ro,i.every*Ro],f=s??u-p*As,d=f+p,m=b=>Math.min(100,Math.max(0,(b-f)/p*100)),g=new Date(f).getTimezoneOffset()*Ro,_=Math.
ceil((f-g)/c)*c+g,w=Array.from({length:Math.ceil((d-_)/c)},(b,x)=>_+x*c),v=n.map(b=>[`Playlist ${b.number}`,Di(e,b,d).filter(({end:x})=>x>f)]);return t&&v.unshift(["Schedule",Mi(t,u,f,d)]),v.length===
0&&v.push(["Nothing planned",[]]),o("section",{class:"panel","aria-label":"Timeline",children:[o("header",{children:[o("h2",{children:"Timeline"}),o("span",{class:"grow dim clipped",children:s!==null&&
`From ${$t(f,u)}`}),o("div",{class:"segments",children:[o("button",{type:"button","aria-label":"Earlier",onClick:()=>l(f-p/2),children:"\u2039"}),o(ne,{isOn:s===null,set:()=>l(null),children:"Now"}),o(
"button",{type:"button","aria-label":"Later",onClick:()=>l(f+p/2),children:"\u203A"})]}),o("div",{class:"segments",children:Ni.map(b=>o(ne,{isOn:b===i,set:()=>a(b),children:b.label}))})]}),o("div",{class:"\
timeline",children:[o("span",{}),o("div",{class:"ruler",children:w.map(b=>o("span",{style:{left:`${m(b)}%`},children:pe(b).slice(0,5)}))}),v.map(([b,x])=>o(S,{children:[o("span",{class:"dim",children:b}),
o("div",{class:"lane",children:[$i(x,p).map(({title:A,start:Z,end:N,kind:z})=>o("div",{class:`block ${z}`,style:{left:`${m(Z)}%`,width:`${m(N)-m(Z)}%`},title:`${$t(Z,u)} ${A}${z==="missing"?" (cannot \
play)":""}`,children:m(N)-m(Z)>3&&o("span",{children:A})})),u>f&&u<d&&o("i",{class:"needle",style:{left:`${m(u)}%`}})]})]}))]})]})}function Ii({channel:e}){ht();let t=xi(e),n=ae(e).filter(({source:c})=>c?.type==="playlist"),[r,a]=y(e.status.schedule?"schedule":n[0]?.number??"schedule"),i=n.find(({number:c})=>c===r),s=!i&&r!=="log",
[l,u]=[{channel:e.name},ve(e)];function p(c){let f={type:"file",path:c};return i?h("post",`${C}/items`,{...l,layer:i.number},f):h("post",`${I}/events`,l,{source:f})}return o("div",{class:"with-side",children:[
o("div",{class:"desk",children:[o(Fi,{channel:e,plan:t,playlists:n}),o("section",{class:"panel grow","aria-label":"Lists",children:[o("div",{class:"tabs",children:[o(ne,{class:"tab",isOn:s,set:()=>a("\
schedule"),children:"Schedule"}),n.map(({number:c})=>o(ne,{class:"tab",isOn:r===c,set:()=>a(c),children:["Playlist ",c]},c)),o(ne,{class:"tab",isOn:r==="log",set:()=>a("log"),children:"As-run log"}),o(
"span",{class:"grow"}),o(E,{class:"quiet",call:h("put",C,{...l,layer:u},{source:{type:"playlist"}},{"If-None-Match":"*"}),onReply:c=>c?D(c):a(u),children:"New playlist"})]}),s&&o(Li,{channel:e,plan:t}),
i&&o(ki,{channel:e,layer:i},i.number),r==="log"&&o(Si,{channel:e})]})]}),P.value&&o("aside",{class:"panel side","aria-label":"Media bin",children:[o("header",{children:o("h2",{children:"Media bin"})}),
o(Rn,{verb:"Add",onPick:i||s&&t?c=>{X(p(c)).then(D)}:void 0})]})]})}var Ji=new Map(Object.entries({live:Oo,rundown:Ii,graphics:oi,outputs:bi}));function $o(){return se(ee("ChannelDocument"),e=>!["layers","outputs","schedule"].includes(e))}function Ls({channel:e}){let t={
channel:e.name};return o(S,{children:[o(U,{class:"quiet",dialog:n=>o(Y,{title:`Settings of ${e.name}`,hint:"A change of format, transfer, audio channels, clock or epoch restarts its streams.",schema:$o(),
initial:{...e},submit:"Save",call:(r,a)=>h("patch",F,t,Ce(a,r)),unfolded:!0,onClose:n}),children:"Settings"}),At.value&&o(U,{class:"quiet",dialog:n=>o(Y,{title:`Delete ${e.name}`,hint:"It goes off air\
 at once, and its layers, outputs, schedule and as-run log are lost. Type its name to go on.",schema:{properties:{name:{type:"string"}}},initial:{},submit:"Delete channel",check:({name:r})=>r===e.name?
[]:[{field:"name",detail:"That is not its name."}],call:()=>h("delete",F,t),onClose:n,onDone:()=>location.hash="#/"}),children:"Delete\u2026"})]})}function Xi({name:e,view:t="live"}){let n=ge.value??[],
[r,a]=[n.find(i=>i.name===e),Ji.get(t)??Oo];return r?o(S,{children:[o("div",{class:"bar channel-bar",children:[o("select",{"aria-label":"Channel",value:e,onChange:({currentTarget:i})=>location.hash=lt(
i.value,t),children:n.map(({name:i})=>o("option",{children:i},i))}),o("nav",{"aria-label":"Views of the channel",children:[...Ji.keys()].map((i,s)=>o(ft,{href:lt(e,i),isCurrent:i===t,shortcut:String(s+
1),children:$(i)}))}),o("div",{class:"badges grow",children:[o(bn,{channel:r}),Object.values(r.outputs).map(i=>o(_t,{output:i,named:!0}))]}),o("span",{class:"dim clipped",children:mn(r)}),o(Ls,{channel:r})]}),
o(a,{channel:r})]}):o(R,{title:`There is no channel ${e}`,children:o("a",{href:"#/",children:"Go to the overview"})})}function Rs({video:e,audio:[t]}){let[n=0,r=1]=e?.rate?.split("/").map(Number)??[],a=n?`${e?.interlaced?"i":"p"} ${Number((n/r).toFixed(2))}`:"";return[e&&`${e.width}\xD7${e.height}${a} ${e.codec}${e.alpha?
" alpha":""}`,t&&`${t.channels} ch ${t.codec}`].filter(Boolean).join(" \xB7 ")}function $s({folder:e,set:t}){let{files:n}=V.value,r=de(()=>{let a=n.flatMap(({path:i})=>[...i.matchAll(/\//g)].map(({index:s})=>i.
slice(0,s+1)));return[...new Set(a)].sort()},[n]);return o(S,{children:[o("input",{type:"search","aria-label":"Folder",placeholder:"All folders",title:"Shows this folder, and uploads into it. Type a n\
ame for a new one.",list:"folders",value:e,onInput:({currentTarget:a})=>t(a.value)}),o("datalist",{id:"folders",children:r.map(a=>o("option",{value:a}))})]})}function Ms({channel:e}){let t=n=>Xe({media:r=>{
X(wn(e,n,r)).then(D)}});return o("section",{class:"targets","aria-label":e.name,children:[o("h3",{class:"clipped",children:e.name}),ae(e).reverse().map(n=>o("div",{class:"line",...t(n.number),children:[
o("span",{class:"figure dim",children:n.number}),o(k,{class:"grow",children:n.source?.type==="playlist"?le(n.source):ye(e,n)}),n.next&&o(T,{tone:"cued",children:le(n.next.source)})]},n.number)),o("div",
{class:"line dim",...t(ve(e)),children:"New layer"})]})}function Bi(){let[e,t]=y(""),[n,r]=y(""),a=On(e,n&&n.replace(/\/?$/,"/"));return o("div",{class:"with-side",children:[o("section",{class:"panel",
"aria-label":"Media",children:[o("header",{children:[o("h2",{children:"Media"}),o($s,{folder:n,set:r}),o(Pn,{value:e,set:t}),o("span",{class:"dim figure",children:ie(a.length,"file")+(V.value.isWhole?
"":"\u2026")}),o(An,{folder:n})]}),o(Ln,{folder:n,children:o(Tn,{files:a,children:i=>o(S,{children:[o(k,{class:"dim facts",children:i.error??Rs(i)}),o("span",{class:"figure dim length",children:cn(i.size_bytes)}),
Pe.value&&o(E,{class:"quiet danger",label:`Delete ${i.path}`,call:h("delete","/v1/media/{path}",{path:i.path}),confirm:!0,onReply:s=>s?D(s):void Ft(),children:"Delete"})]})})})]}),P.value&&o("aside",{
class:"panel side","aria-label":"Layers to drop on",children:[o("header",{children:o("h2",{children:"Drop on a layer"})}),o("div",{class:"scrolls",tabIndex:0,children:[ge.value?.length===0&&o("p",{class:"\
padded dim",children:"No channels yet."}),ge.value?.map(i=>o(Ms,{channel:i},i.name))]})]})]})}var Ds=80;function Ui(){return!At.value||ce.value?.channels?null:o(U,{class:"primary",shortcut:"N",dialog:e=>o(Y,{title:"New channel",schema:{properties:{name:{type:"string"},...$o().properties}},initial:{},
submit:"Make channel",check:yn,call:({name:t="",...n})=>h("put",F,{channel:t},n,rt),fieldOf:({field:t},n)=>n===412?"name":t,onClose:e,onDone:({name:t})=>location.hash=lt(t)}),children:"New channel"})}
function Ns({channel:e,among:t}){let[n,r]=[Dt(e),Object.values(e.outputs)],a=r.some(({status:s})=>s.state==="running")||e.status.viewers>0,i=h("get",`${F}/preview.jpg`,{channel:e.name,query:{height:t>
6?180:360}});return o("li",{children:o("a",{class:a?"card panel on-air":"card panel",href:lt(e.name),children:[o("div",{class:"line",children:[o("h3",{class:"clipped grow",children:e.name}),o("span",{
class:"dim clipped",children:mn(e)})]}),o("div",{class:"screen",children:[o(xe,{path:i.path,label:"Program",rate:Math.min(15,Ds/t),children:o("div",{class:"badges",children:o(bn,{channel:e})})}),o(St,
{channel:e.name,bars:e.audio_channels??2})]}),o("div",{class:"line",children:[o(k,{class:"grow",children:n?ye(e,n):"Nothing plays"}),n&&o(bt,{channel:e,layer:n})]}),o("div",{class:"badges",children:[r.
map(s=>o(_t,{output:s,named:!0})),r.length===0&&o("span",{class:"dim",children:"No outputs"})]})]})})}function Hi({channels:e}){let t=e.length;return t===0?o(R,{title:"No channels yet",children:[At.value?
o("ol",{children:[o("li",{children:"Make a channel."}),o("li",{children:"Upload a clip, and drag it onto a layer to cue it."}),o("li",{children:"Press Take to put it on air."}),o("li",{children:"Add a\
n output to send it somewhere."})]}):o("p",{children:"An admin can make one, or give your token access to one."}),o(Ui,{})]}):o("div",{class:"page",children:[o("div",{class:"line",children:[o("h2",{class:"\
grow",children:ie(t,"channel")}),o(Ui,{})]}),o("ul",{class:t>6?"cards many":"cards",children:e.map(n=>o(Ns,{channel:n,among:t},n.name))})]})}function Mo({text:e=""}){let t=r=>r.split("`").map((a,i)=>i%2?o("code",{children:a}):a),n=(r,a)=>a%2?o("div",{class:"command",children:[o("pre",{children:r.trim()}),o(pt,{text:()=>r.trim(),children:"C\
opy"})]}):r.split(`

`).filter(i=>i.trim()).map(i=>o("p",{children:t(i)}));return o(S,{children:e.split(/```\w*/).map(n)})}function qi(e){let{enum:t,type:n,items:r,oneOf:a,properties:i,nullable:s}=te(e),l=e.$ref??e.oneOf?.
find(({$ref:p})=>p)?.$ref,u=r?`list of ${qi(r)}`:l&&(i||a)?to(l):n??"any";return`${t?.map(oe).join(" | ")??u}${s?" | null":""}`}function Dn({name:e,schema:t,note:n}){let{default:r,minimum:a,maximum:i,
description:s}=te(t),l=i===void 0?a!==void 0&&`from ${a}`:`${a===void 0?"up":a} to ${i}`,u=[qi(t),n,l,r!=null&&`default ${oe(r)}`];return o("div",{class:"term",children:[o("code",{children:e}),o("div",
{children:[o("span",{class:"dim",children:u.filter(Boolean).join(" \xB7 ")}),o(Mo,{text:s}),o(ji,{schema:t})]})]})}function ji({schema:e}){let{properties:t,required:n,oneOf:r,items:a,additionalProperties:i}=te(
e),s=a??(typeof i=="object"&&!t?i:void 0);return s?o(ji,{schema:s}):!t&&!r?null:o(Ie,{label:t?"Fields":"One of",faults:[],children:[r?.map(l=>o(Dn,{name:oe(te(l).properties?.type?.enum?.[0]??""),schema:l})),
Object.entries(t??{}).map(([l,u])=>o(Dn,{name:l,schema:u,note:n?.includes(l)?"required":void 0}))]})}function Fs({method:e,path:t,operation:n}){let[r,a]=y(!1),i=Object.entries(n.responses).filter(([l])=>l!==
"default"),s=[...n.requestBody?[["Body",n.requestBody]]:[],...i];return o("details",{class:"route",onToggle:({currentTarget:l})=>a(l.open),children:[o("summary",{children:[o("b",{class:`method ${e}`,children:e.
toUpperCase()}),o("code",{children:t}),o("span",{class:"dim",children:n.summary})]}),r&&o("div",{class:"padded",children:[o(Mo,{text:n.description}),n.parameters?.map(({name:l,schema:u,description:p,...c})=>o(
Dn,{name:l,schema:{...u,description:p},note:`in the ${c.in}`})),s.map(([l,{content:u={},description:p}])=>{let[c,{schema:f={}}={}]=Object.entries(u)[0]??[];return o(Dn,{name:l,schema:c?{...f,description:p}:
{type:"no body",description:p},note:c})})]})]})}function Wi(){let[e,t]=y(""),{info:n,paths:r}=Ae.value,a=e.toLowerCase().split(/\s+/),i=Object.entries(r).flatMap(([l,u])=>Object.entries(u).map(([p,c])=>({
method:p,path:l,operation:c}))).filter(({method:l,path:u,operation:p})=>a.every(c=>`${l} ${u} ${p.summary}`.toLowerCase().includes(c))),s=({operation:l})=>l.tags?.[0]??"other";return o("div",{class:"p\
age reference",children:[o("div",{class:"line",children:[o("h2",{class:"grow",children:["API of Lamina ",n.version]}),o("input",{type:"search","aria-label":"Search routes",placeholder:"Search",onInput:({
currentTarget:l})=>t(l.value)}),o("a",{href:"openapi.yaml",children:"openapi.yaml"})]}),o("div",{class:"dim",children:o(Mo,{text:n.description})}),i.length===0&&o(R,{title:"No route matches"}),[...new Set(
i.map(s))].map(l=>o("section",{class:"panel",children:[o("header",{children:o("h3",{children:$(l)})}),i.filter(u=>s(u)===l).map(u=>o(Fs,{...u},u.method+u.path))]},l))]})}function zi({reason:e}){let[t,n]=y(e);async function r(a){let i=a.get("token").trim();if(!/^[ -~]+$/.test(i))return n("A token has only ASCII characters.");try{await H(h("get","/v1/me",{},void 0,{Authorization:`\
Bearer ${i}`})),sn(i,a.has("remember"))}catch(s){let l=M.from(s);n(l.status===401?"The server does not know this token.":l.message)}}return o("main",{class:"sign-in",children:o("form",{class:"panel",onSubmit:a=>{
a.preventDefault(),r(new FormData(a.currentTarget))},children:[o("h1",{children:[o("img",{src:"console/icon.svg",alt:""})," Lamina"]}),o("label",{for:"token",children:"Token"}),o("input",{id:"token",name:"\
token",type:"password",autocomplete:"current-password",required:!0,autofocus:!0}),o(B,{children:t}),o("label",{class:"line",children:[o("input",{name:"remember",type:"checkbox"})," Stay signed in on t\
his computer"]}),o("button",{type:"submit",class:"primary",children:"Sign in"}),o("p",{class:"dim",children:["On the server, ",o("code",{children:"lamina token NAME --role operator"})," makes one."]})]})})}var Is=new Intl.DateTimeFormat("en",{timeZoneName:"short"});function Js(){let e=pn.value&&Date.now();return o("span",{class:"clock",children:[pe(e)," ",o("small",{children:Is.formatToParts(e).at(-1)?.
value})]})}function Xs(){let[e]=Nt.value;return o("header",{class:"bar",children:[o("h1",{children:[o("img",{src:"console/icon.svg",alt:""})," Lamina"]}),o("nav",{"aria-label":"Server",children:[o(ft,
{href:"#/",isCurrent:!e,shortcut:"0",children:"Overview"}),o(ft,{href:"#/media",isCurrent:e==="media",children:"Media"}),o(ft,{href:"#/api",isCurrent:e==="api",children:"API"})]}),o("span",{class:"gro\
w"}),o(Mr,{}),be.value&&o(S,{children:[o(k,{class:"dim",children:[ce.value?.name,ce.value?.role].filter(Boolean).join(" \xB7 ")}),o("button",{type:"button",class:"quiet",onClick:()=>sn(null),children:"\
Sign out"})]}),o(Js,{})]})}function Bs(){let e=oo.value;return o("footer",{class:Qe.value?"status refused":"status",children:[o("span",{class:"grow",role:"alert",children:Qe.value}),Qe.value&&o("butto\
n",{type:"button",class:"quiet",onClick:()=>Qe.value=null,children:"Dismiss"}),e&&o(S,{children:[o("code",{class:"clipped dim",children:[e.method," ",e.path]}),o(mt,{call:()=>e})]})]})}function Us(){let[
e,t,n]=Nt.value,[r]=sr();return r?o(R,{title:"This view could not be shown",children:"What is on air is not affected. Reload the page."}):!ge.value||!Ae.value?o(R,{title:"Connecting\u2026"}):e==="chan\
nels"&&t?o(Xi,{name:t,view:n},t):e==="media"?o(Bi,{}):e==="api"?o(Wi,{}):o(Hi,{channels:ge.value})}function Gi(){if(Ve.value!==null)return o(zi,{reason:Ve.value});let e=re.value;return o("div",{class:"\
app",children:[o(Xs,{}),o("main",{children:[e&&o("p",{class:"lost",role:"alert",children:[o("strong",{children:"No connection to the server"})," since ",pe(e),". What you see is from before then. Tryi\
ng again\u2026"]}),o("fieldset",{class:"view",disabled:e!==null,children:o(Us,{},Nt.value.slice(0,2).join("/"))})]}),o(Bs,{}),o(Lr,{})]})}Cr();xr();for(let e of["dragover","drop"])addEventListener(e,t=>t.dataTransfer?.types.includes("Files")&&t.preventDefault());Ko(o(Gi,{}),document.body);
