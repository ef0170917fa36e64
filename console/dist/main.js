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
var P,jo,Hn,Fe,Xn,Gt,Wo,zt,Ko,qn,Bn,zo,Pt=Symbol.for("pv"),Yt={},Zt=[],ra=/^m(i|n|o|s|text|space)$/,Vo=Array.isArray,jn=Zt.slice,je=Object.assign;function qe(e){e&&e.parentNode&&e.remove()}function Go(e,t,n){
var r,i,a,s={},l=arguments.length;for(a in t)a=="key"?r=t[a]:a=="ref"&&typeof e!="function"?i=t[a]:s[a]=t[a];return l>2&&(s.children=l>3?jn.call(arguments,2):n),Tt(e,s,r,i,null)}function Tt(e,t,n,r,i){var a={type:e,props:t,key:n,ref:r,__k:null,__:null,__b:0,__e:null,__c:null,constructor:Pt,__v:i||++jo,__i:-1,__u:0};return!i&&P.vnode&&P.vnode(a),a}function w(e){return e.children}function rt(e,t){this.props=e,this.context=t,this.__g=0}function We(e,t){if(t!=null){for(var n;t<e.__k.length;t++)if((n=e.__k[t])&&n.__e)return n.__e;if(typeof e.type!=
"function"||e.props.__P)return null}return e.__&&We(e.__,e.__i+1)}function Un(e){(8&e.__g||(e.__g|=8,Fe.push(e),Gt++))&&Xn==P.debounceRendering||((Xn=P.debounceRendering)||queueMicrotask)(Yo)}function Yo(){
try{for(var e,t,n,r,i,a,s,l=1;Fe.length;)if(P.__k&&P.__k(),Fe.length>l&&Fe.sort(Wo),e=Fe.shift(),l=Fe.length,e&&8&e.__g&&(i=e.__P)&&(r=(t=e.__v).__e,a=[],s=[],(n=je({constructor:Pt},t)).__v=t.__v+1,P.
vnode&&P.vnode(n),Wn(i,n,t,e.__n,i.namespaceURI,32&t.__u?[r]:null,a,r||We(t),32&t.__u,s),n.__v=t.__v,n.__.__k[n.__i]=n,tr(a,n,s),t.__=t.__e=null,n.__e!=r))for(;(n=n.__)&&n.__c&&!n.props.__P;)n.__e=null,
n.__k.some(function(p){return p&&(n.__e=p.__e)})}finally{(Gt=Fe.length)&&(Xn||queueMicrotask)(Yo)}}function Zo(e,t,n,r,i,a,s,l,p,c,u){var d,f,m,g,v,b,S,_=r.__k||Zt;for(Vo(t)||(t=[t]),p=ia(n,t,_,p,b=t.
length),d=0;d<b;d++)(m=n.__k[d])!=null&&(f=~m.__i&&_[m.__i]||Yt,m.__i=d,S=Wn(e,m,f,i,a,s,l,p,c,u),g=m.__e,(f.ref!=m.ref||8&f.__u)&&(f.ref&&Kn(f.ref,null,m,f),m.ref&&u.push(m.ref,m.__c||g,m)),v=v||g,!(4&
m.__u)||m.__v&&p&&p==f.__e&&typeof m.type=="function"?typeof m.type=="function"&&S!==void 0?p=S:g&&(p=g.nextSibling):p=Qo(m,p,e,!f.__v),f.__&&(f.__=f.__e=null),m.__u&=-21);return n.__e=v,p}function ia(e,t,n,r,i){
var a,s,l,p,c,u,d,f,m,g=n.length,v=g,b=0,S=0,_=e.__k=Array(i);for(a=0;a<i;a++)(s=t[a])!=null&&typeof s!="boolean"&&typeof s!="function"?(typeof s!="object"||s.constructor===String?s=_[a]=Tt(null,s):Vo(
s)?s=_[a]=Tt(w,{children:s}):s.constructor===Pt&&s.__b?s=_[a]=Tt(s.type,s.props,s.key,s.ref,s.__v):_[a]=s,p=a+b,s.__=e,s.__b=e.__b+1,l=null,~(c=s.__i=aa(s,n,p,v))&&(v--,(l=n[c])&&(l.__u|=2)),l&&l.__v?
(s.__u|=16,c==p-1?b--:c==p+1?b++:c!=p&&(c>p?b--:b++,S=1)):(~c||(i>g?b--:i<g&&b++),typeof s.type!="function"&&(s.__u|=4))):_[a]=null;if(S){for(u=[],d=[],a=0;a<i;a++)if((s=_[a])&&16&s.__u){for(b=0,f=u.length;b<
f;)u[m=b+f>>1]<s.__i?b=m+1:f=m;u[b]=s.__i,d[a]=b+1}for(b=u.length;a--;)d[a]&&(d[a]==b?b--:_[a].__u|=4)}if(v)for(a=0;a<g;a++)!(l=n[a])||2&l.__u||(l.__e==r&&(r=We(l)),zn(l,l));return r}function Qo(e,t,n,r){
var i,a,s,l,p;if(typeof e.type=="function"){if(e.props.__P)return t;if(i=e.__k)for(a=0;a<i.length;a++)(s=i[a])&&(s.__=e,t=Qo(s,t,n,!1));return t}for(t&&!t.parentNode&&(t=We(e))&&!t.parentNode&&(t=null),
l=e.__e,p=t;p&&p.nodeType==8;)p=p.nextSibling;for(l!=p&&(!r&&n.moveBefore&&l.parentNode?n.moveBefore(l,t):n.insertBefore(l,t||null)),t=l;(t=t&&t.nextSibling)&&t.nodeType==8&&!t.data.startsWith("$s");)
;return t}function aa(e,t,n,r){var i,a=e.key,s=e.type,l=t[n],p=l&&!(2&l.__u);if(l===null&&a==null||p&&a==l.key&&s==l.type)return n;if(r>(p?1:0)){for(i=n-1;i>=0;i--)if((l=t[i])&&!(2&l.__u)&&a==l.key&&s==l.type)return i;
for(i=n+1;i<t.length;i++)if((l=t[i])&&!(2&l.__u)&&a==l.key&&s==l.type)return i}return-1}function qo(e,t,n){n==null&&(n=""),t[0]=="-"?e.setProperty(t,n):e[t]=n}function Kt(e,t,n,r,i){var a,s;if(t=="sty\
le")if(typeof n=="string")e.style.cssText=n;else{if(typeof r=="string"&&(e.style.cssText=r=""),r)for(t in r)n&&t in n||qo(e.style,t);if(n)for(t in n)r&&n[t]===r[t]||qo(e.style,t,n[t])}else if(t[0]=="o"&&
t[1]=="n")typeof n!="function"&&(n=null),(e.__e||(e.__e={}))[t]=n,n&&typeof r=="function"||(s=Bn[t]||(Bn[t]=sa(t)),(e.__a||(e.__a={}))[t]=qn,a=t!=(t=t.replace(Ko,"$1")),(t=t.slice(2))[0]<"a"&&(t=t.toLowerCase()),
n?e.addEventListener(t,s,a):e.removeEventListener(t,s,a));else{if(i=="http://www.w3.org/2000/svg")t=t.replace(/xlink(H|:h)/,"h").replace(/sName$/,"s");else if(t!="width"&&t!="height"&&t!="href"&&t!="l\
ist"&&t!="form"&&t!="tabIndex"&&t!="download"&&t!="rowSpan"&&t!="colSpan"&&t!="role"&&t!="popover"&&t in e)try{return void(e[t]=n??"")}catch{}if(typeof n=="function")return;n==null||n===!1&&t[4]!="-"?
e.removeAttribute(t):e.setAttribute(t,t=="popover"&&n==1?"":n)}}function sa(e){return function(t){var n=this.__e;if(n){if(n=n[e],t[zt]==null)t[zt]=qn++;else if(t[zt]<this.__a[e])return;return n(P.event?
P.event(t):t)}}}function Wn(e,t,n,r,i,a,s,l,p,c){var u,d,f,m,g,v,b,S,_,E,T,K,N,C,z,ue,Ee,He,Le=t.type;if(t.constructor!==Pt)return null;128&n.__u&&(p=32&n.__u,u=n.__c.__z)&&(t.__u|=p,d=a=[],u.nodeType==
8?l=Vt(u,a):a.push(u),l=a[0]||l),(u=P.__b)&&u(t);e:if(typeof Le=="function"){f=s.length;try{if(S=t.props,_=(u=Le.prototype)&&u.render,E=(u=Le.contextType)&&r[u.__c],T=u?E?E.props.value:u.__:r,(m=n.__c)?
(t.__c=m,2&m.__g&&(m.__g|=1)):(_?t.__c=m=new Le(S,T):(t.__c=m=new rt(S,T),m.constructor=Le,m.render=ua),E&&E.sub(m),m.state||(m.state={}),m.__n=r,m.__g|=8,m.__h=[],m.__k=[]),_&&(m.__s||(m.__s=m.state),
Le.getDerivedStateFromProps&&(m.__s==m.state&&(m.__s=je({},m.__s)),je(m.__s,Le.getDerivedStateFromProps(S,m.__s)))),g=m.props,v=m.state,m.__v=t,n.__c){if(S!==g&&_&&!Le.getDerivedStateFromProps&&m.componentWillReceiveProps&&
m.componentWillReceiveProps(S,T),t.__v==n.__v&&!(8&m.__g)||!(4&m.__g)&&m.shouldComponentUpdate&&m.shouldComponentUpdate(S,m.__s,T)===!1){t.__v!=n.__v&&(m.props=S,m.state=m.__s,m.__g&=-9),t.__e=n.__e,t.
__k=n.__k,t.__k.some(function(ve){ve&&(ve.__=t)}),Zt.push.apply(m.__h,m.__k),m.__k=[],m.__h.length&&s.push(m),l=We(n);break e}m.componentWillUpdate&&m.componentWillUpdate(S,m.__s,T),_&&m.componentDidUpdate&&
m.__h.push(function(){m.componentDidUpdate(g,v,b)})}else _&&!Le.getDerivedStateFromProps&&m.componentWillMount&&m.componentWillMount(),_&&m.componentDidMount&&m.__h.push(m.componentDidMount);m.context=
T,m.props=S,m.__P=e,m.__g&=-5,K=P.__r,N=_?1:25;do m.__g&=-9,K&&K(t),u=m.render(m.props,m.state=m.__s,m.context);while(8&m.__g&&--N);_&&(Zt.push.apply(m.__h,m.__k),m.__k=[]),m.state=m.__s,m.getChildContext&&
(r=je({},r,m.getChildContext())),_&&n.__c&&m.getSnapshotBeforeUpdate&&(b=m.getSnapshotBeforeUpdate(g,v)),C=u&&u.type===w&&u.key==null?u.props.children:u,S.__P&&(u=l,i=(e=S.__P).namespaceURI,p=a=null,n.
props&&n.props.__P!=e&&(n.__k.some(function(ve){ve&&zn(ve,ve)}),n.__k=null),l=n.__k&&We(n,0)),l=Zo(e,C,t,n,r,i,a,s,l,p,c),S.__P&&(t.__e=null,l=u),t.__u&=-161,d&&d.some(qe),m.__h.length&&s.push(m),1&m.
__g&&(m.__g&=-4)}catch(ve){if(s.length=f,t.__v=null,p||a)if(ve&&ve.then){if(t.__u|=128|p,a){for(~(Ee=a.indexOf(l||void 0))||(Ee=a.length);(He=a[Ee-1])&&He.nodeType==8;)Ee--;for(;Ee<a.length;Ee++)if(He=
a[Ee])if(a[Ee]=null,z){if(He==ue)break}else{if(He.nodeType!=8)break;He.data.startsWith("$s")&&(ue=Vt(z=He))}}if(!z){for(;l&&l.nodeType==8&&l.nextSibling;)l=l.nextSibling;z=l}(u=Vt(z=t.__c.__z||(t.__c.
__z=z)))?(t.__e=z,l=u):t.__e=l,l=l&&l.nextSibling}else a&&a.some(qe);else t.__e=n.__e;t.__k||(t.__k=n.__k||[]),t.__k.some(function(Ho){Ho&&(Ho.__=t)}),ve&&ve.then||er(t),(u=n.__c)&&u.__v!=t&&((t.__c=u).
__v=t),P.__e(ve,t,n)}}else l=t.__e=la(n.__e,t,n,r,i,a,s,p,c,e);return(u=P.diffed)&&u(t),l}function Vt(e,t){if(e&&e.nodeType==8&&e.data.startsWith("$s"))for(var n=1;e=e.nextSibling;){if(e.nodeType==8){
if(e.data.startsWith("$s"))n++;else if(e.data.startsWith("/$s")&&!--n)return e}t&&t.push(e)}}function er(e){e&&(e.__c&&(e.__c.__g|=4),e.__k&&e.__k.some(er))}function tr(e,t,n){for(var r=0;r<n.length;)
Kn(n[r++],n[r++],n[r++]);P.__c&&P.__c(t,e),e.some(function(i){try{e=i.__h,i.__h=[],e.some(function(a){a.call(i)})}catch(a){P.__e(a,i.__v)}})}function la(e,t,n,r,i,a,s,l,p,c){var u,d,f,m,g,v,b,S,_=n.props||
Yt,E=t.props,T=t.type;if(T=="svg"?i="http://www.w3.org/2000/svg":T=="math"?i="http://www.w3.org/1998/Math/MathML":i||(i="http://www.w3.org/1999/xhtml"),a){for(u=0;u<a.length;u++)if((g=a[u])&&(T?g.localName==
T:g.nodeType==3)){e=g,a[u]=null;break}}if(!e){if(S=c.ownerDocument||document,!T)return S.createTextNode(E);e=S.createElementNS(i,T,E.is?E:c),l&&(P.__m&&P.__m(t,a),l=!1),a=null}if(T){if(c=T=="template"&&
e.content||e,a=T=="textarea"&&E.defaultValue!=null?null:a&&jn.call(c.childNodes),!l&&a)for(_={},u=0;u<e.attributes.length;u++)_[(g=e.attributes[u]).name]=g.value;for(u in _)g=_[u],u=="dangerouslySetIn\
nerHTML"?f=g:u=="children"||u in E||u=="value"&&"defaultValue"in E||u=="checked"&&"defaultChecked"in E||Kt(e,u,null,g,i);for(u in E)g=E[u],u=="children"?m=g:u=="dangerouslySetInnerHTML"?d=g:u=="value"?
v=g:u=="checked"?b=g:l&&typeof g!="function"||_[u]===g||Kt(e,u,g,_[u],i);d?(l||f&&(d.__html==f.__html||d.__html==e.innerHTML)||(e.innerHTML=d.__html),t.__k=[]):(f&&(e.textContent=""),(T=="foreignObjec\
t"||i=="http://www.w3.org/1998/Math/MathML"&&ra.test(T))&&(i="http://www.w3.org/1999/xhtml"),Zo(c,m,t,n,r,i,a,s,a?a[0]:n.__k&&We(n,0),l,p),a&&a.some(qe)),l&&T!="textarea"||(u="value",T=="progress"&&v==
null?e.removeAttribute(u):v==null||v===e[u]&&(T!="progress"||v)||Kt(e,u,v,_[u],i),u="checked",b!=null&&b!=e[u]&&Kt(e,u,b,_[u],i))}else _===E||l&&e.data==E||(e.data=E);return e}function Kn(e,t,n,r){try{
typeof e=="function"?t?t.__x=e(t)||1:r&&(r=r.__c||r.__e)&&(t=r.__x)&&(r.__x=null,typeof t=="function"?t():e(null)):e.current=t}catch(i){P.__e(i,n)}}function zn(e,t,n){var r,i,a,s;if(P.unmount&&P.unmount(
e),!(r=e.ref)||r.current&&r.current!=e.__e||Kn(r,null,t,e),r=e.__c){if(r.componentWillUnmount)try{r.componentWillUnmount()}catch(l){P.__e(l,t)}r.__P=r.__n=null}if(r=e.__k)for(s=0;s<r.length;s++)r[s]&&
zn(r[s],t,typeof e.type!="function"||n&&!e.props.__P);n||((r=e.__c)&&(r=r.__z)&&(i=Vt(r,a=[]))&&(r==e.__e&&a.some(qe),qe(i),qe(r)),qe(e.__e)),e.__e=e.__c=e.__=null}function ua(e,t,n){return this.constructor(
e,n)}function nr(e,t){var n,r,i,a;P.__&&P.__(e,t),t.nodeType==9&&(t=t.documentElement),r=(n=e&&32&e.__u)?null:t.__k,t.__k=Tt(w,{children:[e]}),i=[],a=[],Wn(t,t.__k,r||Yt,Yt,t.namespaceURI,r?null:t.firstChild?
jn.call(t.childNodes):null,i,r?r.__e:t.firstChild,n,a),tr(i,t.__k,a),t.__k.props.children=null}function or(e){function t(n){var r,i;return this.getChildContext||(r=new Set,(i={})[t.__c]=this,this.getChildContext=function(){return i},this.shouldComponentUpdate=function(a){this.props.value!=a.value&&
r.forEach(function(s){s.__g|=4,Un(s)})},this.sub=function(a){r.add(a);var s=a.componentWillUnmount;a.componentWillUnmount=function(){r.delete(a),s&&s.call(a)}}),n.children}return t.__c="__cC"+zo++,t.__=
e,t.Provider=(t.Consumer=function(n,r){return n.children(r)}).contextType=t,t}P={__e:function(e,t,n,r){for(var i,a,s;t=t.__;)if((i=t.__c)&&(t=i.__v)&&!(1&i.__g)){i.__g|=4;try{if((s=(a=i.constructor)&&a.getDerivedStateFromError)&&i.setState(a.getDerivedStateFromError(e)),i.componentDidCatch&&
(i.componentDidCatch(e,r||{}),s=1),s&&8&i.__g)return void(i.__g|=2)}catch(l){e=l}}throw Gt=0,e}},jo=0,Hn=function(e){return e!=null&&e.constructor===Pt},rt.prototype.setState=function(e,t){var n=this.
__s;n&&n!=this.state||(n=this.__s=je({},this.state)),typeof e=="function"&&(e=e(je({},n),this.props)),e&&(je(n,e),this.__v&&(t&&this.__k.push(t),Un(this)))},rt.prototype.forceUpdate=function(e){this.__v&&
(this.__g|=4,e&&this.__h.push(e),Un(this))},rt.prototype.render=w,Fe=[],Gt=0,Wo=function(e,t){return e.__v.__b-t.__v.__b},zt=Symbol(),Ko=/(PointerCapture)$|Capture$/i,qn=0,Bn={},zo=0;var pr,Y,rr,Vn=Object.is,Qt=0,mr=[],en=[],G=P,ir=G.__r,ar=G.diffed,sr=G.__c,lr=G.unmount;function Ke(e){var t=pr++;G.__h&&G.__h(Y,t,Qt||e),Qt=0;var n=Y.__H||(Y.__H={__:[],__h:[]});return n.__[t]||(n.__[t]=
{})}function y(e){return Qt=1,ca(gr,e)}function ca(e,t,n){var r,i=Ke(2);return i.t=e,i.__c||(i.__=[n?n(t):gr(void 0,t),function(a){var s=(i.__N||i.__)[0],l=i.t(s,a);Vn(s,l)||(i.__N=[l,i.__[1]],i.__c.setState(
{}))}],i.__c=Y,Y.__f||(Y.__f=!0,Y.shouldComponentUpdate=(r=Y.shouldComponentUpdate,function(a,s,l){var p=this.__H;if(!p)return!0;var c=!1,u=this.props!=a;if(p.__.some(function(f){f.__N&&(c=!0,Vn(f.__[0],
f.__N[0])||(u=!0))}),r){var d=r.call(this,a,s,l);return c?d||u:d}return!c||u}))),i.__}function q(e,t){var n=Ke(3);!G.__s&&Yn(n.__H,t)&&(n.__P=!0,n.__=e,n.u=t,Y.__H.__h.push(n))}function Ie(e,t){var n=Ke(
4);!G.__s&&Yn(n.__H,t)&&(n.__P=!1,n.__=e,n.u=t,Y.__h.push(n))}function Z(e){return Qt=5,ce(function(){return{current:e}},[])}function ce(e,t){var n=Ke(7);return Yn(n.__H,t)&&(n.__=e(),n.__H=t),n.__}function fr(e){var t=Y.context[e.__c],n=Ke(9);return n.c=e,t?(n.__==null&&(n.__=!0,t.sub(Y)),t.props.value):e.__}function dr(e){var t=Ke(10),n=y();return t.__=e,Y.componentDidCatch||(Y.componentDidCatch=function(r,i){t.__&&t.__(r,i),n[1](r)}),[n[0],function(){return n[1]()}]}function tn(){for(var e=Ke(11),t=Y.__v;!e.
__;){var n=t.__c||t,r=n.__m||!t.__&&(n.__m=["P0",0]);r&&(e.__=r[0]+"-"+r[1]++),t=t.__}return e.__}function hr(e){for(var t,n=[],r=function(){try{At(t)}catch(i){e?G.__e(i,{__:(t=t.__P)&&t.__v}):(t.__c=
function(){throw i},n.push(t))}};t=en.shift();)r();en=n}function pa(){var e;do for(hr(1);e=mr.shift();){var t=e.__H;if(e.__P&&t)try{t.__h.some(At),t.__h.some(Gn),t.__h=[]}catch(n){t.__h=[],G.__e(n,e.__v)}}while(en.
length)}G.__k=hr,G.__r=function(e){ir&&ir(e);var t=e.__c,n=t.__H;n&&(Y==t?t.__h=[]:(n.__h.some(At),n.__h.some(Gn)),n.__h=[],n.__.some(function(r){r.__N&&(r.__=r.__N),r.u=r.__N=void 0})),Y=t,pr=0},G.diffed=
function(e){ar&&ar(e);var t=e.__c;t&&t.__H&&(t.__H.__h.length&&cr(mr.push(t)),t.__H.__.some(function(n){n.u&&(n.__H=n.u)})),Y=null},G.__c=function(e,t){t.some(function(n){try{n.__h.some(At),n.__h=n.__h.
filter(function(r){return!r.__||Gn(r)})}catch(r){n.__h=[function(){throw r}]}}),sr&&sr(e,t)},G.unmount=function(e){lr&&lr(e);var t,n,r=e.__c;r&&r.__H&&(r.__H.__.some(function(i){try{if(i.__P&&i.__c){if(n===
void 0){for(n=e.__;n&&(!n.__c||!n.__c.__P);)n=n.__;n=n&&n.__c}i.__P=n,cr(en.push(i))}else At(i)}catch(a){t=a}}),r.__H=void 0,t&&G.__e(t,r.__v))};var ur=typeof requestAnimationFrame=="function";function ma(e){
var t=function(){clearTimeout(n),ur&&cancelAnimationFrame(r),setTimeout(e)},n=setTimeout(t,35),r=ur&&requestAnimationFrame(t)}function cr(e){e!=1&&rr==G.requestAnimationFrame||((rr=G.requestAnimationFrame)||
ma)(pa)}function At(e){var t=e.__c;typeof t=="function"&&(e.__c=void 0,t())}function Gn(e){e.__c=e.__()}function Yn(e,t){return!e||e.length!=t.length||t.some(function(n,r){return!Vn(n,e[r])})}function gr(e,t){
return typeof t=="function"?t(e):t}var fa=Symbol.for("preact-signals");function an(){if(Re>1)Re--;else{var e,t=!1;for((function(){var i=on;for(on=void 0;i!==void 0;){var a=i.S;if(a.v===i.v)for(var s=a.t;s!==void 0;s=s.x)s.i===i.i&&(s.i=
a.i);i=i.o}})();Rt!==void 0;){var n=Rt;for(Rt=void 0,nn++;n!==void 0;){var r=n.u;if(n.u=void 0,n.f&=-3,!(8&n.f)&&yr(n))try{n.c()}catch(i){t||(e=i,t=!0)}n=r}}if(nn=0,Re--,t)throw e}}function Qn(e){if(Re>
0)return e();Zn=++da,Re++;try{return e()}finally{an()}}var Lt,B=void 0;function ze(e){var t=B,n=Lt;B=void 0,Lt=void 0;try{return e()}finally{B=t,Lt=n}}var Rt=void 0,Re=0,nn=0,da=0,Zn=0,on=void 0,rn=0;
function vr(e){if(B!==void 0){var t=e.n;if(t===void 0||t.t!==B)return t={i:0,S:e,p:B.s,n:void 0,t:B,e:void 0,x:void 0,r:t},B.s!==void 0&&(B.s.n=t),B.s=t,e.n=t,32&B.f&&e.S(t),t;if(t.i===-1)return t.i=0,
t.n!==void 0&&(t.n.p=t.p,t.p!==void 0&&(t.p.n=t.n),t.p=B.s,t.n=void 0,B.s.n=t,B.s=t),t}}function V(e,t){this.v=e,this.i=0,this.n=void 0,this.t=void 0,this.l=0,this.W=t?.watched,this.Z=t?.unwatched,this.
name=t?.name}V.prototype.brand=fa;V.prototype.h=function(){return!0};V.prototype.S=function(e){var t=this,n=this.t;n!==e&&e.e===void 0&&(e.x=n,this.t=e,n!==void 0?n.e=e:ze(function(){var r;(r=t.W)==null||
r.call(t)}))};V.prototype.U=function(e){var t=this;if(this.t!==void 0){var n=e.e,r=e.x;n!==void 0&&(n.x=r,e.e=void 0),r!==void 0&&(r.e=n,e.x=void 0),e===this.t&&(this.t=r,r===void 0&&ze(function(){var i;
(i=t.Z)==null||i.call(t)}))}};V.prototype.subscribe=function(e){var t=this;return Ge(function(){var n=t.value;ze(function(){return e(n)})},{name:"sub"})};V.prototype.valueOf=function(){return this.value};
V.prototype.toString=function(){return this.value+""};V.prototype.toJSON=function(){return this.value};V.prototype.peek=function(){var e=this;return ze(function(){return e.value})};Object.defineProperty(
V.prototype,"value",{get:function(){var e=vr(this);return e!==void 0&&(e.i=this.i),this.v},set:function(e){if(e!==this.v){if(nn>100)throw new Error("Cycle detected");(function(n){Re!==0&&nn===0&&n.l!==
Zn&&(n.l=Zn,on={S:n,v:n.v,i:n.i,o:on})})(this),this.v=e,this.i++,rn++,Re++;try{for(var t=this.t;t!==void 0;t=t.x)t.t.N()}finally{an()}}}});function R(e,t){return new V(e,t)}function yr(e){for(var t=e.
s;t!==void 0;t=t.n)if(t.S.i!==t.i||!t.S.h()||t.S.i!==t.i)return!0;return!1}function _r(e){for(var t=e.s;t!==void 0;t=t.n){var n=t.S.n;if(n!==void 0&&(t.r=n),t.S.n=t,t.i=-1,t.n===void 0){e.s=t;break}}}
function br(e){for(var t=e.s,n=void 0;t!==void 0;){var r=t.p;t.i===-1?(t.S.U(t),r!==void 0&&(r.n=t.n),t.n!==void 0&&(t.n.p=r)):n=t,t.S.n=t.r,t.r!==void 0&&(t.r=void 0),t=r}e.s=n}function Ve(e,t){V.call(
this,void 0,t),this.x=e,this.s=void 0,this.g=rn-1,this.f=4}Ve.prototype=new V;Ve.prototype.h=function(){if(this.f&=-3,1&this.f)return!1;if((36&this.f)==32||(this.f&=-5,this.g===rn))return!0;if(this.g=
rn,this.f|=1,this.i>0&&!yr(this))return this.f&=-2,!0;var e=B;try{_r(this),B=this;var t=this.x();(16&this.f||this.v!==t||this.i===0)&&(this.v=t,this.f&=-17,this.i++)}catch(n){this.v=n,this.f|=16,this.
i++}return B=e,br(this),this.f&=-2,!0};Ve.prototype.S=function(e){if(this.t===void 0){this.f|=36;for(var t=this.s;t!==void 0;t=t.n)t.S.S(t)}V.prototype.S.call(this,e)};Ve.prototype.U=function(e){if(this.
t!==void 0&&(V.prototype.U.call(this,e),this.t===void 0)){this.f&=-33;for(var t=this.s;t!==void 0;t=t.n)t.S.U(t)}};Ve.prototype.N=function(){if(!(2&this.f)){this.f|=6;for(var e=this.t;e!==void 0;e=e.x)
e.t.N()}};Object.defineProperty(Ve.prototype,"value",{get:function(){if(1&this.f)throw new Error("Cycle detected");var e=vr(this);if(this.h(),e!==void 0&&(e.i=this.i),16&this.f)throw this.v;return this.
v}});function ke(e,t){return new Ve(e,t)}function Sr(e){var t=e.j;if(e.j=void 0,typeof t=="function"){Re++;var n=B;B=void 0;try{t()}catch(r){throw e.x=void 0,e.f&=-2,e.f|=8,eo(e),r}finally{B=n,an()}}}
function eo(e){for(var t=e.s;t!==void 0;t=t.n)t.S.U(t);e.s=void 0,Sr(e)}function ha(e){if(B!==this)throw new Error("Out-of-order effect");br(this),B=e,this.f&=-2;try{8&this.f&&eo(this)}finally{an()}}function it(e,t){
this.x=e,this.j=void 0,this.s=void 0,this.u=void 0,this.f=32,this.name=t?.name,Lt&&Lt.push(this)}it.prototype.c=function(){var e=this.S();try{if(8&this.f||this.x===void 0)return;var t=this.x();typeof t==
"function"&&(this.j=t)}finally{e()}};it.prototype.S=function(){if(1&this.f)throw new Error("Cycle detected");this.f|=1,this.f&=-9,Sr(this),_r(this),Re++;var e=B;return B=this,ha.bind(this,e)};it.prototype.
N=function(){2&this.f||(this.f|=2,this.u=Rt,Rt=this)};it.prototype.d=function(){this.x=void 0,this.f|=8,1&this.f||eo(this)};it.prototype.dispose=function(){this.d()};function Ge(e,t){var n=new it(e,t);
try{n.c()}catch(i){throw n.d(),i}var r=n.d.bind(n);return r[Symbol.dispose]=r,r}var wr,ln,sn,va=typeof window<"u"&&!!window.__PREACT_SIGNALS_DEVTOOLS__;var Cr=[];Ge(function(){wr=this.N})();function Ye(e,t){P[e]=t.bind(null,P[e]||function(){})}function $t(e){if(sn){var t=sn;sn=void 0,t()}sn=e&&e.S()}function xr(e){var t=this,n=e.data,r=_a(n);r.name="\
ReactiveDom",r.value=n;var i=ce(function(){for(var l=t,p=t.__v;p=p.__;)if(p.__c){p.__c.__$f|=4;break}var c=ke(function(){var m=r.value.value;return m===0?0:m===!0?"":m||""}),u=ke(function(){return!Array.
isArray(c.value)&&!Hn(c.value)}),d=Ge(function(){if(this.N=Er,u.value){var m=c.value;l.__v&&l.__v.__e&&l.__v.__e.nodeType===3&&(l.__v.__e.data=m)}}),f=t.__$u.d;return t.__$u.d=function(){d(),f.call(this)},
[u,c]},[]),a=i[0],s=i[1];return a.value?s.peek():s.value}xr.displayName="ReactiveTextNode";Object.defineProperties(V.prototype,{constructor:{configurable:!0,value:Go(w,null).constructor},type:{configurable:!0,
value:xr},props:{configurable:!0,get:function(){var e=this;return{data:{get value(){return e.value}}}}},__b:{configurable:!0,value:1}});Ye("__b",function(e,t){if($t(),ln=void 0,typeof t.type=="string"){
var n,r=t.props;for(var i in r)if(i!=="children"){var a=r[i];a instanceof V&&(n||(t.__np=n={}),n[i]=a,r[i]=a.peek())}}e(t)});Ye("__r",function(e,t){if(e(t),t.type!==w){$t();var n,r=t.__c;r&&(r.__$f&=-2,
(n=r.__$u)===void 0&&(r.__$u=n=(function(i,a){var s;return Ge(function(){s=this},{name:a}),s.c=i,s})((function(i){return function(){var a;va&&((a=this.y)==null||a.call(this)),i.__$f|=1,i.setState({})}})(
r),typeof t.type=="function"?t.type.displayName||t.type.name:""))),ln=r,$t(n)}});Ye("__e",function(e,t,n,r){$t(),ln=void 0,e(t,n,r)});Ye("diffed",function(e,t){$t(),ln=void 0;var n;if(typeof t.type=="\
string"&&(n=t.__e)){var r=t.__np,i=t.props,a=n.U;if(a)for(var s in a){var l=a[s];l===void 0||r&&s in r||(l.d(),a[s]=void 0)}if(r){a||(a={},n.U=a);for(var p in r){var c=a[p],u=r[p];c===void 0?(c=ya(n,p,
u,i),a[p]=c):c.o(u,i)}}}e(t)});function ya(e,t,n,r){var i=t in e&&e.ownerSVGElement===void 0,a=R(n);return{o:function(s,l){a.value=s,r=l},d:Ge(function(){this.N=Er;var s=a.value.value;r[t]!==s&&(r[t]=
s,i?e[t]=s:s!=null&&(s!==!1||t[4]==="-")?e.setAttribute(t,s):e.removeAttribute(t))})}}Ye("unmount",function(e,t){if(typeof t.type=="string"){var n=t.__e;if(n){var r=n.U;if(r){n.U=void 0;for(var i in r){
var a=r[i];a&&a.d()}}}var s=t.__np;if(s){var l=t.props;for(var p in s)l[p]=s[p]}t.__np=void 0}else{var c=t.__c;if(c){c.__$f|=8;var u=c.__$u;u&&(c.__$u=void 0,u.d());var d=c.__$m;if(d){c.__$m=void 0;for(var f;f=
d.pop();)f[Symbol.dispose]&&f[Symbol.dispose]()}}}e(t)});Ye("__k",function(e){return ze(e)});Ye("__h",function(e,t,n,r){r<3&&(t.__$f|=2),e(t,n,r)});rt.prototype.shouldComponentUpdate=function(e,t){if(this.
__R)return!0;var n=this.__$u,r=n&&n.s!==void 0;for(var i in t)return!0;if(this.__f||typeof this.u=="boolean"&&this.u===!0){var a=2&this.__$f;if(!(r||a||4&this.__$f)||1&this.__$f)return!0}else if(!(r||
4&this.__$f)||3&this.__$f)return!0;for(var s in e)if(s!=="__source"&&e[s]!==this.props[s])return!0;for(var l in this.props)if(!(l in e))return!0;return!1};function _a(e,t){return ce(function(){return R(
e,t)},[])}var ba=function(e){queueMicrotask(function(){queueMicrotask(e)})};function Sa(){Qn(function(){for(var e;e=Cr.shift();)wr.call(e)})}function Er(){Cr.push(this)===1&&(P.requestAnimationFrame||ba)(Sa)}var F="/v1/channels/{channel}",x=`${F}/layers/{layer}`,J=`${F}/schedule`,at=`${F}/outputs/{output}`,st={"If-None-Match":"*"};function h(e,t,n,r,i){let a=t.replace(/\{(\w+)\}/g,(p,c)=>{let u=encodeURIComponent(
n[c]);return c==="path"?u.replaceAll("%2F","/"):u}),s=Object.entries(n.query??{}).filter(([,p])=>p!=null&&p!==""),l=new URLSearchParams(s.map(([p,c])=>[p,String(c)])).toString();return{method:e.toUpperCase(),
path:l?`${a}?${l}`:a,body:r,headers:i}}function Se(e){return new URL(`.${e}`,location.href).href}var Dt="lamina.token",we=R(sessionStorage.getItem(Dt)??localStorage.getItem(Dt)),de=R(null),Ze=R(null),L=ke(()=>de.value!==null&&de.value.role!=="viewer"),Qe=ke(()=>de.value?.role==="admin"),$e=ke(()=>L.
value&&!de.value?.channels);function un(){return we.value?{Authorization:`Bearer ${we.value}`}:{}}function cn(e,t=!1){sessionStorage.removeItem(Dt),localStorage.removeItem(Dt),e&&(t?localStorage:sessionStorage).
setItem(Dt,e),location.reload()}var M=class e extends Error{constructor(n,r,i=[{field:"",detail:r}]){super(r);this.status=n;this.faults=i}status;faults;static from(n){return n instanceof e?n:new e(0,"The server does not answer.")}static read(n,r){
try{let{detail:i,field:a,errors:s}=JSON.parse(r);if(i)return new e(n,i,s?.length?s:[{field:a??"",detail:i}])}catch{}return new e(n,`The server answered with status ${n}.`)}};async function ye({method:e,
path:t,body:n,headers:r},i){let a=n!==void 0&&!(n instanceof File),s=await fetch(Se(t),{method:e,body:a?JSON.stringify(n):n,headers:{...un(),...a&&{"Content-Type":"application/json"},...r},cache:"no-s\
tore",...i});if(!s.ok)throw M.read(s.status,await s.text());return s}async function X(e,t){let n=await(await ye(e,{signal:t})).text();return n?JSON.parse(n):void 0}async function lt(e,t,n){let r=[];for(let i=e.
path;i;){let a=await ye({...e,path:i},{signal:t});r=r.concat(await a.json()),i=/<([^>]+)>;\s*rel="next"/.exec(a.headers.get("Link")??"")?.[1],n?.(r)}return r}function De(e){return new Promise(t=>setTimeout(
t,e))}async function kr(e,t){let r=(await ye(h("get","/v1/events",{query:{meters:!0}}),{signal:e})).body.pipeThrough(new TextDecoderStream).getReader(),i="";for(let a=await r.read();!a.done;a=await r.read()){
let s=(i+a.value).split(`
`);i=s.pop()??"";for(let l of s)l.startsWith("data:")&&t(JSON.parse(l.slice(5)))}}var Or=1e3,wa=5e3,Ca=30,ae=R(null),se=R(null),no=R(0);function oo(e){let t=new Map;return n=>t.get(n)??t.set(n,R(e)).get(n)}var Mt=oo(null),ro=oo(0),Nt=oo(0),xa=Symbol(),pn=new Set,to=[],Tr=()=>{},mn=new AbortController;
function Je(e=xa){return pn.add(e),Tr(),new Promise(t=>to.push(t))}async function Ea(e){let t=AbortSignal.timeout(wa),n=a=>({...a,readAt:performance.now()}),[r]=e;if(e.length===1&&typeof r=="string"&&
ae.value?.some(({name:a})=>a===r)){let a=await X(h("get",F,{channel:r}),t).catch(()=>null);if(a){ae.value=ae.value.map(s=>s.name===r?n(a):s);return}}(!de.value||se.value)&&(de.value=await X(h("get","/\
v1/me",{}),t));let i=await X(h("get","/v1/channels",{}),t);ae.value=i.map(n).sort((a,s)=>a.name.localeCompare(s.name,"en",{numeric:!0}))}async function ka(){for(;;){pn.size===0&&await new Promise(n=>Tr=
n);let[e,t]=[[...pn],to];pn.clear(),to=[];try{await Ea(e),se.value=Ze.value=null}catch(n){mn.abort(),M.from(n).status!==401?se.value??=new Date:Ze.value=we.value?"The server no longer accepts this tok\
en.":""}t.forEach(n=>n()),await De(Ca)}}function Oa(e){e.type==="state"?(no.value++,Je(),X(h("get","/v1/me",{})).then(t=>de.value=t,M.from)):e.type==="meters"?Mt(e.channel).value=e.resource:(e.type.startsWith(
"schedule_")&&ro(e.channel).value++,e.type==="as_run"&&Nt(e.channel).value++,Je(e.channel))}function Pr(){return!document.hidden&&Ze.value===null}async function Ta(){for(;;await De(Or/2))!Pr()||se.value||
(mn=new AbortController,await kr(mn.signal,Oa).catch(M.from),Je())}function Ar(){Je(),ka(),Ta(),setInterval(()=>Pr()&&void Je(),Or),document.addEventListener("visibilitychange",()=>document.hidden?mn.
abort():void Je())}var Me=R(null);async function Lr(){for(;!Me.value;)try{Me.value=await X(h("get","/openapi.json",{}))}catch{await De(1e3)}}function ne(e){return{$ref:`#/components/schemas/${e}`}}function io(e){return e.
slice(e.lastIndexOf("/")+1)}function oe({$ref:e,...t}){let n=t.oneOf?.filter(({type:l})=>l!=="null"),r=[t.type??[]].flat(),i=r.includes("null")||n?.length!==t.oneOf?.length,a=e?Me.value?.components.schemas[io(
e)]:n?.length===1?n[0]:void 0;if(!a)return{...t,nullable:i,type:r.find(l=>l!=="null")};let s=oe(a);return{...s,...t,type:s.type,oneOf:s.oneOf,nullable:i||s.nullable}}function pe(e,t){let{properties:n,
...r}=oe(e);return{...r,properties:Object.fromEntries(Object.entries(n??{}).filter(([i])=>t(i)))}}var et=e=>String(e).padStart(2,"0");function ee(e){let t=Math.max(0,Math.round(e)),[n,r]=[Math.floor(t/3600),Math.floor(t/60)%60];return`${n?`${n}:${et(r)}`:r}:${et(t%60)}`}function he(e){let t=new Date(
e);return`${et(t.getHours())}:${et(t.getMinutes())}:${et(t.getSeconds())}`}function Ce(e){let t=new Date(e);return`${t.getFullYear()}-${et(t.getMonth()+1)}-${et(t.getDate())}`}var Pa=new Intl.DateTimeFormat(
"en",{month:"short",day:"numeric"});function nt(e,t){return Ce(e)===Ce(t)?he(e):`${Pa.format(new Date(e))} ${he(e)}`}function $r(e,t){let n=Math.min(4,Math.max(0,Math.floor(Math.log10(e)/3)));return`${(e/
1e3**n).toFixed(n>1?1:0)} ${["","k","M","G","T"][n]}${t}`}var Dr=e=>$r(e,"bit/s"),fn=e=>$r(e,"B");function ut(e){return e===void 0||e<=-70?"\u2212\u221E":e.toFixed(1).replace("-","\u2212")}function Q(e,t){
return`${e.toLocaleString("en")} ${t}${e===1?"":"s"}`}var Rr={...Object.fromEntries("url lut hls html fec ts pid pmt id xml json".split(" ").map(e=>[e,e.toUpperCase()])),scte35:"SCTE-35"};function D(e){
return e.split("_").map(n=>Object.hasOwn(Rr,n)?Rr[n]:n).join(" ").replace(/^./,n=>n.toUpperCase())}function tt(e){return e.slice(e.lastIndexOf("/")+1)}function me(e){switch(e?.type){case void 0:return"\
Empty";case"file":return tt(e.path);case"stream":return e.url;case"html":return e.path?tt(e.path):e.url??"Page";case"color":return`Color ${e.color}`;case"text":return e.text||D(e.value?.type??"text");case"\
route":return`Channel ${e.channel}${e.layer==null?"":`, layer ${e.layer}`}`;case"playlist":return e.watch?`Folder ${e.watch}`:`Playlist of ${e.items?.length??0}`;default:return D(e.type)}}function ct(e){
return"title"in e&&e.title||me(e)}var dn=R(performance.now());setInterval(()=>document.hidden||se.value||(dn.value=performance.now()),250);function le(e){return Object.values(e.layers).sort((t,n)=>t.number-n.number)}function _e(e){return(Math.
floor((le(e).at(-1)?.number??0)/10)+1)*10}function xe(e,t){return e.status.schedule?.layer===t.number}function pt({status:e}){return e.state!=="playing"&&e.state!=="paused"||!e.item}function hn({format:e=""}){
return typeof e=="string"?e:`${e.width}\xD7${e.height} at ${e.rate}`}function Mr({format:e="",aspect:t}){return typeof e!="string"?e.width/e.height:/^(480|576)/.test(e)&&t!=="16:9"?4/3:16/9}function Aa({
format:e=""}){let t=typeof e=="string"?e.replace(/^\d+[pi]/,""):e.rate,[n=1,r=1]=t.split("/").map(Number),i=Number.isInteger(n)?n/r:Math.round(n)/1.001;return typeof e=="string"&&e.includes("i")?i/2:i}
function ao(e){return e.clock==="manual"?0:Math.max(0,dn.value-e.readAt)/1e3}function Ft(e){return Date.parse(e.epoch??"")+e.status.frame/Aa(e)*1e3}function gn(e){return Ft(e)+ao(e)*1e3}function vn({source:e,
status:t}){return e?.type==="playlist"&&e.items?.find(({id:n})=>n===t.item)||e}function be(e,t){if(xe(e,t)){let r=e.status.schedule?.on_air;return r?r.title||r.source:"Gap in the schedule"}let n=vn(t);
return n?.type==="playlist"?t.status.item??me(n):n?ct(n):me(n)}function Xe(e,t){let{state:n,position_s:r,duration_s:i}=t.status;if(xe(e,t)){let{remaining_s:d,on_air:f}=e.status.schedule;if(d==null)return null;
let[m,g]=[(f?.duration_s??0)+d,Math.max(0,d-ao(e))];return{from:0,to:m,position:m-g,left:g}}if(r==null||!i)return null;let a=vn(t),s=a?.type==="file"?a:{},[l,p]=[s.in_s??0,s.speed??1],c=Math.min(s.out_s??
1/0,i,l+(s.duration_s??1/0)*p),u=Math.min(c,r+(n==="playing"?ao(e)*p:0));return{from:l,to:c,position:u,left:n==="ended"?0:(c-u)/p}}function It(e){let t=le(e);return t.find(n=>xe(e,n))??t.find(({source:n,
status:r})=>r.duration_s||r.feed||n?.type==="playlist")??t.find(({source:n})=>n)??t[0]}function Nr(){return location.hash.split("/").slice(1).filter(Boolean)}var Jt=R(Nr());addEventListener("hashchange",()=>Jt.value=Nr());function mt(e,t="live"){return`#/channels/${e}/${t}`}function yn(e){return`'${e.replaceAll("'","'\\''")}'`}function Fr({method:e,body:t,headers:n},r,i){let a=["curl","-X",e,yn(r)];i&&a.push("-H",'"Authorization: Bearer $LAMINA_TOKEN"');for(let[s,l]of Object.
entries(n??{}))a.push("-H",yn(`${s}: ${l}`));return t instanceof File?a.push("--data-binary",yn(`@./${t.name}`)):t!==void 0&&a.push("-d",yn(JSON.stringify(t))),a.join(" ")}var so=R(null),ot=R(null);function I(e){e&&(ot.value=e.message)}async function H(e,t){so.value=e,ot.value=null;try{let n=await X(e);return t?.(n),await Je(/^\/v1\/channels\/([^/?]+)/.exec(e.path)?.[1]),
null}catch(n){return M.from(n)}}function Oe(e,t){let[n,r]=y({});return q(()=>{let i=new AbortController,{signal:a}=i;return e(a).then(s=>a.aborted||r({value:s}),s=>a.aborted||r(({value:l})=>({value:l,
refusal:M.from(s)}))),()=>i.abort()},[...t,no.value]),n}function ft(e){let[t,n]=y(0);return q(()=>{let r=setInterval(()=>document.hidden||n(i=>i+1),e);return()=>clearInterval(r)},[e]),t}function dt(e,t){
let[n,r]=y(null),i=Z({next:null,isBusy:!1}).current;async function a(s){if(r({value:s}),i.next=t(s),!i.isBusy){i.isBusy=!0;for(let l;l=i.next;)i.next=null,I(await H(l));i.isBusy=!1,r(null)}}return[n?n.
value:e,s=>{a(s)}]}var La=Symbol.for("pv"),Ra=0;function o(e,t,n,r,i,a){t||(t={});var s,l,p=t;if("ref"in p&&typeof e!="function")for(l in p={},t)l=="ref"?s=t[l]:p[l]=t[l];var c={type:e,props:p,key:n,ref:s,__k:null,__:null,__b:0,__e:null,__c:null,constructor:La,
__v:--Ra,__i:-1,__u:0};return(i||a)&&(c.__source=i,c.__self=a),P.vnode&&P.vnode(c),c}async function $a(e){if(window.isSecureContext)return navigator.clipboard.writeText(e);let t=r=>{r.clipboardData?.setData("text/plain",e),r.preventDefault()};document.addEventListener("copy",t);let n=document.
execCommand("copy");if(document.removeEventListener("copy",t),!n)throw new Error("not copied")}function ht({text:e,children:t,onCopied:n}){let[r,i]=y(!1);async function a(){try{await $a(await e()),i(!0),
setTimeout(()=>i(!1),1500),n?.()}catch(s){I(s instanceof M?s:new M(0,"The browser did not allow copying."))}}return o("button",{type:"button",class:"quiet copy",onClick:()=>{a()},children:r?"Copied":t})}
function gt({call:e,onCopied:t}){return o(ht,{text:()=>Fr(e(),Se(e().path),we.value!==null),onCopied:t,children:"Copy as curl"})}var Da=4e3,Ma=400,lo=R(null);function k({call:e,children:t,confirm:n,label:r,shortcut:i,onReply:a=I,...s}){let[l,p]=y(null),c=Z(!1);if(Ie(()=>{if(!l)return;let g=setTimeout(()=>p(null),Da),v=({key:b})=>{
b==="Escape"&&p(null)};return addEventListener("keydown",v),()=>{clearTimeout(g),removeEventListener("keydown",v)}},[l]),!L.value)return null;let u=()=>typeof e=="function"?e():e,d=l!==null&&l.path===
u().path;async function f(){if(!c.current){if(n&&!d)return p({at:performance.now(),path:u().path});d&&performance.now()-l.at<Ma||(p(null),c.current=!0,a(await H(u())),c.current=!1)}}function m(g){g.preventDefault();
let{left:v,bottom:b}=g.currentTarget.getBoundingClientRect();lo.value={call:u(),left:Math.min(v,innerWidth-330),top:Math.min(b+2,innerHeight-80)}}return o("button",{type:"button",class:`${s.class??""}\
 ${d?"armed":""}`,title:[r,n&&"(press twice)",i&&`[${i}]`].filter(Boolean).join(" ")||void 0,"aria-label":d?"Press again to confirm":r,"aria-keyshortcuts":i,"aria-pressed":s.pressed,disabled:s.disabled,
onClick:()=>{f()},onBlur:()=>p(null),onContextMenu:m,children:o("span",{children:t})})}function Ir(){let e=Z(null),t=lo.value;if(q(()=>e.current?.querySelector("button")?.focus(),[t]),!t)return null;let n=()=>{
lo.value=null};return o("div",{ref:e,class:"menu",style:{left:`${t.left}px`,top:`${t.top}px`},onFocusOut:n,onKeyDown:({key:r})=>r==="Escape"&&n(),children:[o("code",{class:"clipped",children:[t.call.method,
" ",t.call.path]}),o(gt,{call:()=>t.call,onCopied:n})]})}function A({tone:e,title:t,children:n}){return o("span",{class:`badge ${e}`,title:t??void 0,children:n})}function O({children:e,...t}){return o("span",{class:`clipped ${t.class??""}`,title:e,children:e})}
function $({title:e,children:t}){return o("div",{class:"empty",children:[o("strong",{children:e}),t]})}var Na=e=>{requestAnimationFrame(()=>e?.scrollIntoView({block:"nearest"}))};function j({children:e,
id:t,isRevealed:n}){return e?o("p",{class:"complaint",role:"alert",id:t,ref:n?Na:void 0,children:e}):null}function re({isOn:e,set:t,shortcut:n,children:r,...i}){return o("button",{type:"button",class:i.
class,"aria-pressed":e,"aria-keyshortcuts":n,title:n&&`[${n}]`,onClick:()=>t(!e),children:r})}function vt({href:e,isCurrent:t,shortcut:n,children:r}){return o("a",{class:"tab",href:e,"aria-current":t?
"page":void 0,"aria-keyshortcuts":n,children:r})}function yt({title:e,onClose:t,children:n}){let[r,i]=[Z(null),tn()];return Ie(()=>{let a=r.current;return a.showModal(),()=>a.close()},[]),o("dialog",{ref:r,"aria-labelledby":i,onClose:t,children:[o("\
h2",{id:i,children:e}),n]})}function U({dialog:e,children:t,label:n,shortcut:r,...i}){let[a,s]=y(!1);return L.value?o(w,{children:[o("button",{type:"button",class:i.class,"aria-label":n,"aria-keyshort\
cuts":r,title:r&&`[${r}]`,onClick:()=>s(!0),children:t}),a&&e(()=>s(!1))]}):null}var Fa="textarea, input:not([type=range], [type=checkbox])";function Xr(){return[...document.querySelectorAll("[aria-keyshortcuts]")]}function Jr(e){let t=e.target;if(e.ctrlKey||e.metaKey||e.altKey||t.
matches(Fa)||document.querySelector("dialog[open]")||(t.matches("select, [type=range]")&&/^(\S|Home|End)$/.test(e.key)&&e.preventDefault(),e.repeat))return;let n=Xr().find(r=>r.getAttribute("aria-keys\
hortcuts")?.toLowerCase()===e.key.toLowerCase());n&&(e.preventDefault(),n.click())}function Br(){let[e,t]=y(null);return q(()=>(addEventListener("keydown",Jr),()=>removeEventListener("keydown",Jr)),[]),
o(w,{children:[o("button",{type:"button",class:"quiet","aria-keyshortcuts":"?",onClick:()=>t(Xr()),children:"Keys"}),e&&o(yt,{title:"Keys in this view",onClose:()=>t(null),children:[o("dl",{class:"key\
s",children:e.map(n=>o("div",{children:[o("dt",{children:o("kbd",{children:n.getAttribute("aria-keyshortcuts")})}),o("dd",{children:n.getAttribute("aria-label")??n.textContent})]}))}),o("footer",{children:[
o("span",{class:"dim grow",children:"Right-click a button to copy its request as curl."}),o("button",{type:"button",onClick:()=>t(null),children:"Close"})]})]})]})}function fe(e){return typeof e=="object"&&e!==null&&!Array.isArray(e)}var Ia=3e3,Ja=6,te=R({files:[],isWhole:!1}),co=ke(()=>new Map(te.value.files.map(e=>[e.path,e]))),Ur=new AbortController,uo=0;async function _t(){Ur.abort();let{signal:e}=Ur=new AbortController;uo=1/0;
try{let t=await lt(h("get","/v1/media",{query:{limit:500}}),e,n=>{te.value.isWhole||(te.value={files:n,isWhole:!1})});te.value={files:t,isWhole:!0}}catch(t){if(e.aborted)return;te.value={...te.value,error:M.
from(t).message}}uo=performance.now()+Math.max(Ia,te.value.files.length*Ja)}function bt(){q(()=>{let e=()=>{!document.hidden&&performance.now()>=uo&&_t()};e();let t=setInterval(e,500);return()=>clearInterval(
t)},[])}function Te(e,t){let n={};for(let r of new Set([...Object.keys(e),...Object.keys(t)])){let[i,a]=[e[r]??null,t[r]??null];JSON.stringify(i)!==JSON.stringify(a)&&(n[r]=fe(i)&&fe(a)&&i.type===a.type?Te(i,
a):a)}return n}function Hr(e){if(!e.trim())return;let t=Number(e.replace("\u2212","-").replace(/,(?!\d{3}\b)/,"."));return Number.isFinite(t)?t:e}function po(e){try{return JSON.parse(e)}catch{return e.
trim()?e:void 0}}function ie(e){return typeof e=="number"?String(Number(e.toPrecision(12))):typeof e=="string"?e:e==null?"":JSON.stringify(e)}function St(e,t){return t===""||e===t||e.startsWith(`${t}.`)||
e.startsWith(`${t}[`)}var Xa=["1080p50","1080p25","1080p59.94","1080p29.97","1080i50","1080i59.94","720p50","720p25","2160p50","576i50"],Ba=30,mo=or(!1);function bn({id:e,isInvalid:t}){return t?{id:e,"aria-invalid":!0,"ari\
a-describedby":`${e}-fault`}:{id:e}}function wt(e){let{id:t,schema:n,value:r,onChange:i,parse:a,suggest:s,lines:l}=e,[p,c]=y(null),u=fr(mo),d=()=>{u&&p!==null&&i(a(p)),c(null)},f=p??ie(r),m={...bn(e),
value:f,placeholder:ie(n.default),autocomplete:"off",spellcheck:!1,onBlur:({currentTarget:g})=>queueMicrotask(()=>g.isConnected&&d()),onInput:({currentTarget:g})=>{c(g.value),u||i(a(g.value))},onKeyDown:({
key:g})=>{g==="Escape"&&c(null),g==="Enter"&&!l&&d()}};return l?o("textarea",{...m,rows:l}):n.format==="password"?o("input",{...m,type:"password"}):s?o(w,{children:[o("input",{...m,type:"text",list:`${t}\
-list`}),o("datalist",{id:`${t}-list`,children:s(f).map(g=>o("option",{value:g}))})]}):o("input",{...m,type:"text"})}function Ua(e){bt();let{files:t}=te.value;return o(wt,{...e,suggest:r=>t.filter(({path:i})=>i.
toLowerCase().includes(r.toLowerCase())).slice(0,Ba).map(({path:i})=>i)})}function Ha(e){let t=ie(e.value??e.schema.default);return o(w,{children:[o("input",{type:"color","aria-label":"Pick",value:/^#[0-9a-f]{6}/i.
exec(t)?.[0]??"#000000",onChange:({currentTarget:n})=>e.onChange(n.value+t.slice(7))}),o(wt,{...e})]})}function _n(e){let{schema:t,value:n,options:r,onChange:i}=e,a=r.indexOf(n??t.default),s=l=>l===!0?
"Yes":l===!1?"No":D(ie(l));return o("select",{...bn(e),value:a,onChange:({currentTarget:l})=>i(r[Number(l.value)]),children:[(t.nullable||a<0)&&o("option",{value:-1,children:t.discriminator&&t.nullable?
"None":"Default"}),r.map((l,p)=>o("option",{value:p,children:s(l)}))]})}function qa(e){let t=ie(e.value);return o("input",{...bn(e),type:"datetime-local",step:1,defaultValue:t&&`${Ce(t)}T${he(t)}`,onChange:({
currentTarget:{value:n}})=>e.onChange(n?new Date(n).toISOString():void 0)})}function qr(e){let{name:t,schema:n,value:r,onChange:i}=e;if(Array.isArray(n.enum))return o(_n,{...e,options:n.enum});if(n.type===
"boolean"&&n.nullable)return o(_n,{...e,options:[!0,!1]});if(n.type==="boolean"){let l=(r??n.default)===!0;return o("input",{...bn(e),type:"checkbox",checked:l,onChange:()=>i(!l)})}if(n.type==="number"||
n.type==="integer")return o(wt,{...e,parse:Hr});if(t==="format"&&n.oneOf)return o(wt,{...e,parse:po,suggest:()=>Xa});if(n.type!=="string")return o(wt,{...e,parse:po,lines:t==="data"?4:void 0});if(n.format===
"date-time")return o(qa,{...e});let a=l=>l||n.default!==void 0?l:void 0,s=ie(n.gddType);return s.includes("color")||ie(n.pattern).startsWith("^#")?o(Ha,{...e,parse:l=>l||void 0}):/(^|_)path$/.test(t)||
s.startsWith("file-path")?o(Ua,{...e,parse:a}):o(wt,{...e,parse:a,lines:t==="text"||s==="multi-line"?3:void 0})}var ja={px_s:"px/s",px:"px",s:"s",ms:"ms",db:"dB",deg:"\xB0",lufs:"LUFS",mb:"MB"},Wa=new Set("name format title start source duration_s path url loop in_s out_s text value size_px color video audio co\
dec bitrate mode time_zone date start_time".split(" ")),jr=6;function Ka(e){return e.discriminator?{type:Object.keys(e.discriminator.mapping)[0]}:e.default??e.enum?.[0]??(e.properties?{}:e.type==="str\
ing"?"":0)}function ho({name:e,schema:t}){let[n,r]=Object.entries(ja).find(([a])=>e.endsWith(`_${a}`))??[];return{label:ie(t.title)||D(n?e.slice(0,-n.length-1):e),unit:/(bit|mux_)rate$/.test(e)?"bit/s":
r}}function go({children:e,...t}){let[n,{label:r,unit:i}]=[tn(),ho(t)];return o("div",{class:"field",title:ie(t.schema.description).replaceAll("`",""),children:[o("label",{for:n,children:r}),o("div",{
class:"control",children:[e(n),i&&o("span",{class:"unit",children:i})]}),o(j,{id:`${n}-fault`,isRevealed:!0,children:t.faults.map(({detail:a})=>a).join(" ")})]})}function Pe({label:e,faults:t,open:n=!1,
children:r}){let[i,a]=y(n);return q(()=>{t.length>0&&a(!0)},[t.length]),o("details",{class:"fold",open:i,onToggle:({currentTarget:s})=>a(s.open),children:[o("summary",{children:e}),i&&o("div",{role:"g\
roup","aria-label":e,children:r})]})}function za(e){let{mapping:t}=e.schema.discriminator,n=fe(e.value)?ie(e.value.type):void 0,r=n&&t[n],i=pe({$ref:r},s=>s!=="type"&&s!=="items"),a=s=>e.onChange(s?{type:s}:
void 0);return o(w,{children:[o(go,{...e,faults:r?[]:e.faults,children:s=>o(_n,{...e,id:s,value:n,options:Object.keys(t),onChange:a})}),r&&o("div",{class:"nested",children:o(ge,{...e,schema:i,value:e.
value})},n)]})}function Va(e){let{value:t,onChange:n,faults:r}=e;return o(w,{children:[o(go,{...e,faults:fe(t)?[]:r,children:i=>o("input",{id:i,type:"checkbox",checked:fe(t),onChange:()=>n(t?void 0:{})})}),
fe(t)&&o("div",{class:"nested",children:o(ge,{...e,value:t})})]})}function Ga(e){let{path:t,faults:n,onChange:r}=e,[i,a]=[oe(e.schema.items),Array.isArray(e.value)?e.value:[]],s=n.filter(l=>!a.some((p,c)=>St(
l.field,`${t}[${c}]`)));return o(Pe,{label:ho(e).label,faults:n,open:a.length>0&&a.length<jr,children:[a.map((l,p)=>o("div",{class:"entry",children:[o("div",{class:"grow",children:o(fo,{name:String(p+
1),schema:i,value:l,onChange:c=>r(a.with(p,c??null)),path:`${t}[${p}]`,faults:n.filter(c=>St(c.field,`${t}[${p}]`))})}),o("button",{type:"button",class:"quiet","aria-label":`Remove ${p+1}`,onClick:()=>r(
a.length>1||!e.schema.nullable?a.toSpliced(p,1):void 0),children:"\xD7"})]})),o("button",{type:"button",onClick:()=>r([...a,Ka(i)]),children:"Add"}),o(j,{children:s.map(({detail:l})=>l).join(" ")})]})}
function fo(e){let{name:t,schema:n,value:r,faults:i}=e;return n.discriminator?.mapping?o(za,{...e}):n.properties&&n.nullable?o(Va,{...e}):n.type==="array"&&fe(n.items)?o(Ga,{...e}):n.properties?o(Pe,{
label:ho(e).label,faults:i,open:t==="rect"||/^\d+$/.test(t),children:o(ge,{...e,value:fe(r)?r:{}})}):o(go,{...e,children:a=>o(qr,{...e,id:a,isInvalid:i.length>0})})}function ge({schema:e,value:t,onChange:n,
path:r,faults:i,unfolded:a}){let{properties:s={},required:l}=oe(e),p=Object.entries(s).map(([f,m])=>{let g=r?`${r}.${f}`:f;return{name:f,schema:oe(fe(m)?m:{}),value:t[f],onChange:v=>n({...t,[f]:v}),path:g,
faults:i.filter(({field:v})=>St(v,g))}}),c=({name:f})=>a||p.length<=jr||Wa.has(f)||!!l?.includes(f),u=p.filter(f=>!c(f)),d=i.filter(f=>!p.some(m=>m.faults.includes(f)));return o(w,{children:[p.filter(
c).map(f=>o(fo,{...f},f.name)),u.length>0&&o(Pe,{label:"More",faults:u.flatMap(({faults:f})=>f),children:u.map(f=>o(fo,{...f},f.name))}),o(j,{children:d.map(({detail:f})=>f).join(" ")})]})}function W(e){let[t]=y(e.initial),[n,r]=y(t),[i,a]=y([]),[s,l]=y(!1);async function p(){let c=e.check?.(n)??[];if(a(c),c.length>0)return;l(!0);let u=await H(e.call(n,t));if(l(!1),u)return a(u.faults.map(
d=>({...d,field:e.fieldOf?.(d,u.status)??d.field})));e.onClose(),e.onDone?.(n)}return o(yt,{title:e.title,onClose:e.onClose,children:o("form",{onSubmit:c=>{c.preventDefault(),p()},children:[o("div",{class:"\
body",children:[e.hint&&o("p",{class:"dim",children:e.hint}),o(ge,{schema:e.schema,value:n,onChange:c=>r(c),path:"",faults:i,unfolded:e.unfolded}),o(j,{children:se.value&&"No connection to the server."})]}),
o(vo,{...e,call:()=>e.call(n,t),disabled:s})]})})}function vo({submit:e,call:t,disabled:n,onClose:r}){return o("footer",{children:[o(gt,{call:t}),o("span",{class:"grow"}),o("button",{type:"button",onClick:r,
children:"Cancel"}),o("button",{type:"submit",class:"primary",disabled:n||se.value!==null,children:e})]})}function Sn({name:e}){return/^[\w-]{1,64}$/.test(e??"")?[]:[{field:"name",detail:"A name is 1 \
to 64 letters, digits, - and _."}]}function Wr({layer:e}){return Number.isInteger(e)&&Number(e)>=0?[]:[{field:"layer",detail:"A layer is a whole number from 0."}]}var Kr=`<!doctype html>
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
`;var yo=e=>e.name||tt(e.path);function wn(e,t,{path:n}){let r=e.layers[t]?.source;return r?.type==="html"&&r.path===n?r:void 0}function _o(e,t){return le(e).find(({number:n})=>wn(e,n,t))?.number}function zr(e){
return Object.fromEntries(Object.entries(e?.properties??{}).map(([t,n])=>[t,n?.default]))}function Za({at:e,action:t,isLoaded:n}){let r=t.schema??{},[i,a]=y(zr(r)),[s,l]=y([]);return o("div",{class:"c\
ustom",children:[o(ge,{schema:r,value:i,onChange:a,path:"args[0]",faults:s,unfolded:!0}),o(k,{call:h("post",`${x}/graphic/invoke`,e,{name:t.id,args:[i]}),disabled:!n,onReply:p=>l(p?.faults??[]),children:t.
name||t.id})]})}function Vr({channel:e,template:t}){let[n,r]=y(_o(e,t)??_e(e)),[i,a]=y({}),[s,l]=y([]),[p,c,u]=[{channel:e.name,layer:n},wn(e,n,t),e.layers[n]],d=fe(t.schema?.properties),f=d?t.schema:
{properties:{data:{description:"JSON, or a template's XML."}}},m=d?fe(c?.data)?c.data:{}:{data:c?.data},g={...zr(f),...m,...i},v=d?g:g.data??{},b=[{method:"POST",path:`layers/${n}/graphic/update`,body:{
data:v}},{method:"POST",path:`layers/${n}/graphic/play`}],S=c?h("post",`${F}/batches`,p,{requests:b}):h("put",x,p,{source:{type:"html",path:t.path,data:v}}),_=!c&&u&&u.status.state!=="empty",E=N=>l(N?.
faults.map(C=>({...C,field:C.field.replace(/^.*?\bdata\b\.?/,"")}))??[]),T=N=>{E(N),N||a(C=>C===i?{}:C)},K=N=>a({...i,...Object.fromEntries(Object.entries(N).filter(([C,z])=>z!==g[C]))});return o("sec\
tion",{class:"panel","aria-label":"Template",children:[o("header",{children:[o("h2",{class:"clipped grow",children:yo(t)}),c&&o(A,{tone:c.playing===!1?"plain":"air",children:c.playing===!1?"Stopped":"\
On air"}),o("label",{class:"line dim",children:["Layer",o("input",{class:"short",type:"number",min:0,defaultValue:n,onInput:({currentTarget:N})=>N.value&&N.validity.valid&&r(N.valueAsNumber)})]})]}),o(
"div",{class:"line padded wraps",children:[o(k,{class:"take",call:S,confirm:_,shortcut:"T",onReply:T,children:"Play"}),o(k,{call:h("post",`${x}/graphic/update`,p,{data:v}),disabled:!c,shortcut:"U",onReply:T,
children:"Update"}),o(k,{call:h("post",`${x}/graphic/next`,p),disabled:!c,shortcut:"N",onReply:E,children:"Next"}),o(k,{call:h("post",`${x}/graphic/stop`,p),disabled:!c,shortcut:"X",onReply:E,children:"\
Stop"}),o("span",{class:"grow"}),o(k,{class:"danger",call:h("delete",x,p),confirm:!0,disabled:!c,onReply:E,children:"Off air"})]}),o("div",{class:"scrolls padded roomy",children:[t.description&&o("p",
{class:"dim",children:t.description}),_&&o("p",{class:"caution",children:["Play would replace ",be(e,u),", which is on this layer."]}),o(j,{children:t.error??(c&&(u?.status.error??u?.status.page?.console_errors.
at(-1)))}),o(ge,{schema:f,value:g,onChange:K,path:"",faults:s,unfolded:!0}),t.actions.map(N=>o(Za,{at:p,action:N,isLoaded:!!c},N.id))]})]})}var Ct=48e3,Qa=44,bo=4,So=.15,es=.45;function ts(e,t,n){let r=e.createBuffer(2,n,Ct),i=new DataView(t.buffer);for(let a of[0,1]){let s=r.getChannelData(a);for(let l=0;l<n;l++)s[l]=i.getInt16(l*bo+a*2,
!0)/32768}return r}async function ns(e,t,n){let r=(await ye(h("get",`${F}/sound.wav`,{channel:e}),{signal:n})).body.getReader(),[i,a,s]=[new Uint8Array,Qa,0];for(let l=await r.read();!l.done;l=await r.
read()){let p=l.value.subarray(a);a=Math.max(0,a-l.value.length);let c=new Uint8Array(i.length+p.length);c.set(i),c.set(p,i.length);let u=Math.floor(c.length/bo);i=c.slice(u*bo);let d=Math.round(t.currentTime*
Ct);if(s<=d&&(s=d+So*Ct),u===0||s>d+es*Ct)continue;let f=new AudioBufferSourceNode(t,{buffer:ts(t,c,u)});f.connect(t.destination),f.start(s/Ct),s+=u}}async function Gr(e,t,n){let r=new AudioContext({sampleRate:Ct});
for(t.onabort=()=>{r.close()};!t.aborted;await De(1e3))await ns(e,r,t).catch(n)}var wo=2,Yr=[];async function Co(e,t){let n=await ye({method:"GET",path:e},{signal:t,priority:"low"});return createImageBitmap(await n.blob())}async function Zr(e,t){wo>0?wo--:await new Promise(n=>Yr.
push(n));try{return await Co(e,t)}finally{let n=Yr.shift();n?n():wo++}}function Ae({path:e,label:t,rate:n,urgent:r,delayMs:i=0,placeholder:a,children:s}){let l=Z(null),[p,c]=y(null);q(()=>{if(!e)return;let[d,f]=[l.current,new AbortController],m=!1,g=new IntersectionObserver(
S=>m=S.at(-1).isIntersecting);g.observe(d);let v=S=>{f.signal.aborted||(d.width!==S.width&&(d.width=S.width),d.height!==S.height&&(d.height=S.height),d.getContext("2d",{alpha:!1}).drawImage(S,0,0),c(e)),
S.close()},b=async()=>{if(!m||document.hidden||se.value)return 100;let S=performance.now();try{let _=await(r?Co:Zr)(e,f.signal);return setTimeout(v,i,_),n?S+1e3/n-performance.now():null}catch(_){return f.
signal.aborted||c(null),n||M.from(_).status===0?500:null}};return(async()=>{for(let S=30;S!==null&&!f.signal.aborted;S=await b())await De(S)})(),()=>{f.abort(),g.disconnect()}},[e,n,r,i]);let u=!!e&&p===
e;return o("div",{class:"picture",children:[o("canvas",{ref:l,role:"img","aria-label":t,class:u?"":"blank",width:16,height:9}),!u&&a&&o("span",{class:"placeholder",children:a}),s]})}var Qr={empty:"plain",playing:"air",paused:"warning",ended:"plain",connecting:"warning",lost:"fault",failed:"fault"},os={running:"good",connecting:"warning",failed:"fault",standby:"plain"},rs=10;function ei({
layer:{status:e}}){return o(A,{tone:Qr[e.state],title:e.error,children:e.state==="playing"?"On air":D(e.state)})}function xt({output:{name:e,status:t},named:n}){let r=D(t.state);return o(A,{tone:os[t.
state],title:t.error??r,children:n?t.state==="running"?e:`${e} ${t.state}`:r})}function Cn({channel:e}){let{alarms:t,error:n,late_frames:r,schedule:i}=e.status;return o(w,{children:[n&&o(A,{tone:"faul\
t",title:n,children:"Fault"}),t.map(a=>o(A,{tone:"fault",children:D(a)})),le(e).filter(({status:a})=>Qr[a.state]==="fault").map(({number:a,status:s})=>o(A,{tone:"fault",title:s.error,children:["Layer ",
a," ",s.state]})),i&&i.mode!=="auto"&&o(A,{tone:"warning",children:D(i.mode)}),r>0&&o(A,{tone:"plain",children:Q(r,"late frame")}),e.clock==="manual"&&o(A,{tone:"plain",children:"Manual clock"})]})}function Et({
channel:e,layer:t}){let[n,r]=[Xe(e,t),vn(t)],i=r?.type==="file"&&r.loop&&!xe(e,t),a=n&&n.left<=rs&&!i&&t.status.state==="playing";return o("span",{class:a?"figure left ending":"figure left",title:n?"T\
ime left":void 0,children:[i&&o("small",{children:"LOOP "}),n&&`\u2212${ee(Math.ceil(n.left))}`]})}function ti(e){let t=[0,.035,.05,.5,.95,.965,1];return[[...t,...e.flatMap(({x:n,width:r})=>[n,n+r])],[...t,...e.flatMap(({y:n,height:r})=>[n,n+r])]]}function is(e,t,n){let r=e.flatMap(a=>t.map(s=>({shift:s-
a,guide:s}))),[i]=r.filter(({shift:a})=>Math.abs(a)<n).sort((a,s)=>Math.abs(a.shift)-Math.abs(s.shift));return i??{shift:0,guide:null}}function xo(e,t,n,r,i){let a=t[0]===0&&t[1]===0,s=(v,b,S)=>{let[_,
E]=[t[v],n[v]];if(!a&&_===0)return{start:b,size:S,guide:null};let T=a?[0,.5,1]:[_>0?1:0],{shift:K,guide:N}=is(T.map(C=>b+S*C+E),r[v],i[v]);return a?{start:b+E+K,size:S,guide:N}:{start:b,size:S+_*(E+K),
guide:N}},[l,p]=[s(0,e.x,e.width),s(1,e.y,e.height)];if(t[0]!==0&&t[1]!==0&&e.width>0&&e.height>0){let[v,b,S]=l.guide===null&&p.guide!==null?[p,e.height,l]:[l,e.width,p],_=Math.max(v.size/b,.02/Math.min(
e.width,e.height));[l.size,p.size,S.guide]=[e.width*_,e.height*_,null]}let c=(v,b)=>v===0?b:Math.max(b,.02),[u,d]=[c(t[0],l.size),c(t[1],p.size)],f=t[0]<0?e.x+e.width-u:l.start,m=t[1]<0?e.y+e.height-d:
p.start,g=v=>Math.round(v*1e5)/1e5;return{rect:{x:g(f),y:g(m),width:g(u),height:g(d)},snapped:[l.guide,p.guide]}}var ls=6,us=3,ni=.001,oi={nw:[-1,-1],n:[0,-1],ne:[1,-1],e:[1,0],se:[1,1],s:[0,1],sw:[-1,1],w:[-1,0]},cs={ArrowLeft:[-1,0],ArrowRight:[1,0],ArrowUp:[0,-1],ArrowDown:[0,1]},Be=e=>`${e*100}%`,xn=e=>({x:0,
y:0,width:1,height:1,...e.rect}),ri=e=>xn(e).width*xn(e).height;function ii(){return o(w,{children:[o("div",{class:"safe",style:{inset:Be(.035)}}),o("div",{class:"safe",style:{inset:Be(.05)}})]})}function ps({
channel:e,layer:t,selected:n,select:r}){let[i,a]=dt(xn(t),v=>h("patch",x,{channel:e.name,layer:t.number},{rect:v})),[[s,l],p]=y([null,null]),c=Z(null);function u(v){if(v.button!==0)return;r(t.number),
v.currentTarget.setPointerCapture(v.pointerId);let b=oi[v.target.dataset.handle??""]??[0,0];c.current={from:i,grip:b,x:v.clientX,y:v.clientY,hasMoved:!1}}function d(v){if(!c.current)return;let[b,S]=[v.
clientX-c.current.x,v.clientY-c.current.y];if(!(c.current.hasMoved||=Math.hypot(b,S)>us))return;let{width:_,height:E}=v.currentTarget.parentElement.getBoundingClientRect(),T=ti(le(e).filter(({number:C})=>C!==
t.number).map(xn)),K=v.altKey?0:ls,N=xo(c.current.from,c.current.grip,[b/_,S/E],T,[K/_,K/E]);p(N.snapped),a(N.rect)}function f(){c.current=null,p([null,null])}function m(v){v.key==="Escape"&&c.current&&
(a(c.current.from),f());let[b,S]=[cs[v.key],v.shiftKey?10*ni:ni];b&&(v.preventDefault(),a(xo(i,[0,0],[b[0]*S,b[1]*S],[[],[]],[0,0]).rect))}let g=t.number===n;return o(w,{children:[o("div",{class:g?"bo\
x selected":"box",style:{left:Be(i.x),top:Be(i.y),width:Be(i.width),height:Be(i.height)},role:"button",tabIndex:0,"aria-label":`Place layer ${t.number}`,onPointerDown:u,onPointerMove:d,onLostPointerCapture:f,
onFocus:()=>r(t.number),onKeyDown:m,children:[o("span",{children:t.number}),g&&Object.keys(oi).map(v=>o("i",{"data-handle":v}))]}),s!==null&&o("div",{class:"guide",style:{left:Be(s),insetBlock:0}}),l!==
null&&o("div",{class:"guide",style:{top:Be(l),insetInline:0}})]})}function ai(e){let t=le(e.channel).filter(r=>r.number===e.selected||ri(r)<1),n=r=>r.number!==e.selected?1:ri(r)<1?2:0;return o(w,{children:t.
map(r=>o("div",{class:"sheet",style:{zIndex:n(r)},children:o(ps,{...e,layer:r})},r.number))})}function ms({channel:e,layer:t}){let n=t?Xe(e,t):null,[r,i]=dt(n?.position??0,p=>h("post",`${x}/seek`,{channel:e.name,layer:t.number},{position_s:p})),[a,s]=y(null),l=t?.status.state==="paused";return o(
"div",{class:"line",children:[o("span",{class:"figure dim",children:n?ee(Math.floor(a??r)):"\u2013:\u2013\u2013"}),o("input",{class:"grow",type:"range","aria-label":"Position","aria-valuetext":ee(r),min:n?.
from??0,max:n?.to??1,step:"any",value:a??r,disabled:!n||xe(e,t),onInput:({currentTarget:p})=>(l?i:s)(p.valueAsNumber),onChange:()=>{a!==null&&i(a),s(null)},onBlur:()=>s(null)}),o("span",{class:"figure\
 dim",children:n?ee(n.to):"\u2013:\u2013\u2013"})]})}function fs({channel:e,layer:t}){let n={channel:e.name,layer:t?.number??0},[r,i]=[t?.source,t?.status.state==="paused"],a=r?.type==="file"||r?.type===
"playlist"?!!r.loop:void 0;return o(w,{children:[o(k,{class:"steady",call:h("post",i?`${x}/resume`:`${x}/pause`,n),shortcut:"P",disabled:!r,children:i?"Resume":"Pause"}),o(k,{call:h("patch",x,n,{source:{
loop:!a}}),shortcut:"L",pressed:!!a,disabled:a===void 0,children:"Loop"})]})}function ds(e){let[t,n]=y(!1);return q(()=>{if(!t)return;let r=new AbortController;return Gr(e,r.signal,i=>i instanceof M&&
I(i)),()=>r.abort()},[t,e]),[t,n]}function Eo({channel:e,delayMs:t}){let{path:n}=h("get",`${F}/preview.jpg`,{channel:e.name,query:{height:innerWidth*devicePixelRatio>2e3?540:360}});return o(Ae,{path:n,
label:"What is on air",rate:25,urgent:!0,delayMs:t,placeholder:"No picture"})}function si({channel:e,layer:t,select:n}){let[r,i]=ds(e.name),[a,s]=y(!1),[l,p]=y(!1),c=Mr(e)/(16/9),u={width:`${Math.min(
1,c)*100}%`,height:`${Math.min(1,1/c)*100}%`};return o("section",{class:"monitor panel on-air","aria-label":"Program",children:[o("header",{children:[o("h2",{children:"Program"}),o(O,{class:"grow dim",
children:t?`Layer ${t.number} \xB7 ${be(e,t)}`:""}),t&&o(Et,{channel:e,layer:t})]}),o("div",{class:"stage",children:[o(Eo,{channel:e,delayMs:r?So*1e3:0}),o("div",{class:"frame",style:u,children:[(l||a)&&
o(ii,{}),a&&o(ai,{channel:e,selected:t?.number,select:n})]})]}),o("div",{class:"controls",children:[L.value&&o(ms,{channel:e,layer:t},t?.number),o("div",{class:"line",children:[o(fs,{channel:e,layer:t}),
o("span",{class:"grow"}),L.value&&o(re,{isOn:a,set:s,shortcut:"A",children:"Arrange"}),o(re,{isOn:l,set:p,shortcut:"S",children:"Safe"}),o(re,{isOn:r,set:i,shortcut:"H",children:"Listen"})]})]})]})}var ui=new File([Kr],"lower-third.html"),li=`templates/${ui.name}`;function ci({channel:e}){let[t,n]=y(),{value:r,refusal:i}=Oe(s=>lt(h("get","/v1/templates",{}),s),[t,ft(15e3)]),a=r?.find(s=>s.path===
t)??r?.[0];return q(()=>a&&n(a.path),[a?.path]),r?a?o("div",{class:"graphics",children:[o("section",{class:"panel","aria-label":"Templates",children:[o("header",{children:o("h2",{children:"Templates"})}),
o("ul",{class:"scrolls choices",children:r.map(s=>{let l=_o(e,s);return o("li",{children:o("button",{type:"button","aria-pressed":s===a,onClick:()=>n(s.path),children:[o("span",{class:"what",children:[
o(O,{children:yo(s)}),o(O,{class:"dim small",children:s.path})]}),l!==void 0&&o(A,{tone:wn(e,l,s)?.playing===!1?"plain":"air",children:l})]})},s.path)})})]}),L.value&&o(Vr,{channel:e,template:a},a.path),
o("section",{class:"monitor panel on-air","aria-label":"Program",children:[o("header",{children:o("h2",{children:"Program"})}),o(Eo,{channel:e})]})]}):o($,{title:"No templates yet",children:[o("p",{children:[
"Put an HTML template or an OGraf graphic among the ",o("a",{href:"#/media",children:"media"}),". Plain text and clocks need none: add a layer of text."]}),$e.value&&o(k,{class:"primary",call:h("put",
"/v1/media/{path}",{path:li},ui),onReply:s=>s?I(s):n(li),children:"Add a sample lower third"})]}):i?o(j,{children:i.message}):o($,{title:"Reading the templates\u2026"})}var Xt=R({type:"cut"});function Bt(e,t,n){let r={source:{type:"file",path:n},transition:Xt.value};return h("put",`${x}/next`,{channel:e.name,layer:t},r)}function En(e,t,n){let[r,i,a]=[e.layers[t],{channel:e.
name,layer:t},{type:"file",path:n}];return r&&xe(e,r)?h("post",`${J}/events`,i,{source:a}):r?.source?.type==="playlist"&&!pt(r)?h("post",`${x}/items`,i,a):Bt(e,t,n)}function ko(e,t){let n=e.layers[t]?.
next;return n?{...n,status:void 0}:void 0}function kn({channel:e,layer:t,onClose:n,onDone:r}){let{properties:i}=pe(ne("Cue"),a=>["source","transition","auto"].includes(a));return o(W,{title:"Cue a sou\
rce",hint:"It waits in preview until you take it. With Auto it takes itself: when the layer's clip ends, or at once if none plays.",schema:{properties:{layer:{type:"integer"},...i}},initial:{layer:t,...ko(
e,t)??{source:{type:"file",path:""},transition:Xt.value}},submit:"Cue",check:Wr,call:({layer:a,...s})=>h("put",`${x}/next`,{channel:e.name,layer:a},s),onClose:n,onDone:({layer:a})=>r?.(a)})}var pi=["rect","fit","rotation_deg","crop","flip","anchor","corner_pin","clip"],mi=["volume_db","mute","pan","delay_ms","audio_map"];function hs({source:e}){let t=e?oe(ne("Source")).discriminator?.mapping[e.
type]:void 0;return pe({$ref:t},n=>!["type","items","path","folder","url"].includes(n))}function fi({channel:e,layer:t}){let[n,r]=y([]),[i,a]=y(null);if(!t)return o($,{title:"No layer is selected"});let s=i??
{...t};async function l(f){let m=Te(s,f);if(r([]),Object.keys(m).length===0)return;a(f);let g=await H(h("patch",x,{channel:e.name,layer:t.number},m));g&&r(g.faults),a(v=>v===f?null:v)}let p=Object.keys(
oe(ne("Layer")).properties??{}),c={Geometry:pi,Picture:p.filter(f=>![...pi,...mi,"source"].includes(f)),Sound:mi},u=f=>n.filter(({field:m})=>f.some(g=>St(m,g))),d=hs(t);return o(mo,{value:!0,children:o(
"div",{class:"scrolls inspector",children:[o("p",{class:"dim",children:["Layer ",t.number,". A change goes on air as you enter it."]}),o(j,{children:n.find(f=>!u(p).includes(f))?.detail}),Object.keys(
d.properties??{}).length>0&&o(Pe,{label:"Source",faults:u(["source"]),open:!0,children:o(ge,{schema:d,value:s.source??{},onChange:f=>{l({...s,source:f})},path:"source",faults:u(["source"])},t.source&&
"path"in t.source?t.source.path:t.source?.type)}),Object.entries(c).map(([f,m])=>o(Pe,{label:f,faults:u(m),open:!0,children:o(ge,{schema:pe(ne("Layer"),g=>m.includes(g)),value:s,onChange:g=>{l(g)},path:"",
faults:u(m),unfolded:!0})},f))]})})}var On=-60,gs=[0,-9,-18,-30,-42,-60],vs=-200;function di(e){return Math.min(1,Math.max(0,e/On))}function kt({channel:e,layer:t,bars:n,lying:r}){let i=se.value?null:Mt(e).value,a=(t===void 0?i?.master:
i?.layers[t])?.peak_db??[];return o("div",{class:r?"meter lying":"meter",role:"img","aria-label":`Peak ${ut(Math.max(...a))} dBFS`,children:Array.from({length:n},(s,l)=>o("div",{children:o("i",{style:{
transform:`scale${r?"X":"Y"}(${di(a[l]??On).toFixed(2)})`}})}))})}function hi(){return o("div",{class:"meter-scale","aria-hidden":!0,children:gs.map(e=>o("span",{style:{top:`${di(e)*100}%`},children:Math.
abs(e)}))})}function Tn({label:e,db:t=0,set:n}){let[r,i]=dt(t,n);return o("div",{class:"fader",children:[L.value&&o("input",{type:"range","aria-label":e,"aria-valuetext":`${ut(r)} dB`,title:"Double-cl\
ick for 0 dB",min:On,max:12,step:.5,value:r,onInput:({currentTarget:{valueAsNumber:a}})=>i(a>On?a:vs),onDblClick:()=>i(0)}),o("span",{class:"figure dim",children:[ut(r)," dB"]})]})}var ys=-1;function _s({channel:e}){let t=Mt(e).value?.loudness,n=[["M","Momentary loudness, in LUFS",t?.momentary_lufs],["S","Short-term loudness, in LUFS",t?.short_term_lufs],["I","Integrated loudnes\
s, in LUFS",t?.integrated_lufs],["TP","Highest true peak, in dBTP",t?.true_peak_db]];return o("dl",{class:"loudness",children:n.map(([r,i,a])=>o("div",{title:i,children:[o("dt",{children:r}),o("dd",{class:r===
"TP"&&(a??-1/0)>ys?"figure ending":"figure",children:ut(a)})]}))})}function gi({channel:e}){let t={channel:e.name};return o("section",{class:"panel master","aria-label":"Master sound",children:[o("hea\
der",{children:o("h2",{children:"Master"})}),o("div",{class:"strip",children:[o(hi,{}),o(kt,{channel:e.name,bars:e.audio_channels??2}),o(Tn,{label:"Master volume",db:e.volume_db,set:n=>h("patch",F,t,{
volume_db:n})})]}),o(_s,{channel:e.name}),o(k,{class:"quiet",call:h("post",`${F}/meters/reset`,t),label:"Reset loudness",children:"Reset"})]})}var Oo=e=>`application/x-lamina-${e}`;function Pn(e,t){return L.value?{draggable:!0,onDragStart:n=>n.dataTransfer?.setData(Oo(e),t)}:{}}function Ue(e){let t=r=>Object.keys(e).find(i=>r.dataTransfer?.types.
includes(Oo(i))),n=(r,i)=>{r.currentTarget.toggleAttribute("data-over",i),r.preventDefault(),r.stopPropagation()};return{onDragOver:r=>t(r)&&n(r,!0),onDragLeave:r=>n(r,!1),onDrop:r=>{let i=t(r);i&&(n(
r,!1),e[i]?.(r.dataTransfer.getData(Oo(i))))}}}var bs=["cut","mix","dip","wipe","push","slide"],vi=25;function Ss({channel:e,number:t}){let n=ko(e,t),r=n?n.transition??{type:"cut"}:Xt.value,i=r.type!=="cut"&&r.type!=="stinger",a=i&&r.frames||vi;async function s(l){
let p=n?await H(h("put",`${x}/next`,{channel:e.name,layer:t},{...n,transition:l})):null;I(p),p||(Xt.value=l)}return o(w,{children:[o("select",{"aria-label":"Transition",value:r.type,onChange:({currentTarget:{
value:l}})=>{s(l==="cut"?{type:l}:{type:l,frames:a})},children:[...new Set([...bs,r.type])].map(l=>o("option",{value:l,children:D(l)}))}),i&&o("input",{class:"short",type:"number","aria-label":"Frames",
title:"Frames",min:1,defaultValue:a,onKeyDown:({key:l,currentTarget:p})=>l==="Enter"&&p.blur(),onChange:({currentTarget:l})=>{s({...r,frames:l.valueAsNumber||vi})}},a)]})}function yi({channel:e,number:t}){
let[n,r]=[{channel:e.name,layer:t},e.layers[t]?.next],i=r&&r.source?.type!=="file";return o("section",{class:r?"monitor panel cued":"monitor panel","aria-label":"Preview",children:[o("header",{children:[
o("h2",{children:"Preview"}),o(O,{class:"grow dim",children:`Layer ${t}${r?` \xB7 ${me(r.source)}`:""}`}),r?.auto&&o(A,{tone:"cued",children:"Auto"}),r?.status.error&&o(A,{tone:"fault",title:r.status.
error,children:D(r.status.state)}),r?.status.duration_s&&o("span",{class:"figure",children:ee(r.status.duration_s)})]}),o("div",{...Ue({media:a=>{H(Bt(e,t,a)).then(I)}}),children:o(Ae,{path:r&&h("get",
`${x}/next/preview.jpg`,{...n,query:{height:360}}).path,label:"What is cued",rate:i?12:2,placeholder:r?"No picture":"Nothing is cued"},JSON.stringify(r?.source))}),L.value&&o("div",{class:"controls",children:[
o("div",{class:"line",children:[o(U,{shortcut:"C",dialog:a=>o(kn,{channel:e,layer:t,onClose:a}),children:r?"Edit cue\u2026":"Cue\u2026"}),o(k,{call:h("delete",`${x}/next`,n),disabled:!r,children:"Drop\
 cue"})]}),o("div",{class:"line",children:[o(Ss,{channel:e,number:t}),o(k,{class:"take grow",call:h("post",`${x}/take`,n),shortcut:"T",disabled:!r,children:"Take"})]})]})]})}function _i({channel:e,select:t},n){return Ue({media:r=>{t(n),H(En(e,n,r)).then(I)}})}function ws({channel:e,layer:t}){let n=Xe(e,t);return n?o("i",{class:"played",style:{transform:`scaleX(${(n.position-
n.from)/(n.to-n.from)})`}}):null}function Cs({layer:e,shortcut:t,...n}){let{channel:r,selected:i,select:a}=n,{number:s,status:l,source:p,next:c}=e,[u,d]=[{channel:r.name,layer:s},s===i],f=xe(r,e)?"Sch\
edule":p&&D(p.type),m=Z(null);return q(()=>{d&&m.current?.scrollIntoView({block:"nearest"})},[d]),o("li",{class:d?"layer selected":"layer","aria-label":`Layer ${s}`,ref:m,onClick:({target:g})=>g.closest(
".sound, button:not(.number)")??a(s),..._i(n,s),children:[o("button",{type:"button",class:"number","aria-label":`Select layer ${s}`,"aria-pressed":d,"aria-keyshortcuts":t,children:s}),o(Ae,{path:l.state===
"empty"?null:h("get",`${x}/preview.jpg`,{...u,query:{height:90}}).path,label:"Its source",rate:2}),o("div",{class:"what",children:[o(O,{children:be(r,e)}),o("div",{class:"line",children:[o(ei,{layer:e}),
c&&o(A,{tone:"cued",children:["Next: ",me(c.source)]}),l.error?o(O,{class:"faulty",children:l.error}):o("span",{class:"dim clipped",children:f})]})]}),o(Et,{channel:r,layer:e}),o("div",{class:"sound",
children:[o(kt,{channel:r.name,layer:s,bars:2,lying:!0}),o(Tn,{label:`Volume of layer ${s}`,db:e.volume_db,set:g=>h("patch",x,u,{volume_db:g})})]}),o(k,{call:h("patch",x,u,{mute:!e.mute}),pressed:!!e.
mute,class:"mute",shortcut:d?"M":void 0,children:"Mute"}),o(k,{call:h("delete",x,u),confirm:!0,class:"danger",shortcut:d?"Delete":void 0,children:"Off air"}),o(ws,{channel:r,layer:e})]})}function bi(e){
let{channel:t,selected:n,select:r}=e,[i,a]=[le(t).reverse(),_e(t)],[s,l]=[i.findLast(({number:p})=>p>n),i.find(({number:p})=>p<n)];return o("section",{class:"panel stack","aria-label":"Layers",..._i(e,
a),children:[o("header",{children:[o("h2",{children:"Layers"}),o("span",{class:"grow dim clipped",children:L.value&&"Drop a file on a layer to cue it there, or here for a new layer."}),o(U,{shortcut:"\
N",dialog:p=>o(kn,{channel:t,layer:a,onClose:p,onDone:r}),children:"Add layer\u2026"})]}),i.length===0?o($,{title:"Nothing is on air",children:L.value&&o("p",{children:"Drag a file here from the media\
 bin, then press Take."})}):o("ul",{class:"scrolls",children:i.map(p=>o(Cs,{...e,layer:p,shortcut:p===s?"K":p===l?"J":void 0},p.number))})]})}var Si=4;function Ot({label:e,rows:t,height:n,keyOf:r,reveal:i,children:a}){let s=Z(null),[l,p]=y(0),[c,u]=y(0);Ie(()=>{let f=new ResizeObserver(()=>u(Math.ceil((s.current?.clientHeight??0)/n)));return f.
observe(s.current),()=>f.disconnect()},[n]),Ie(()=>{i&&(s.current.scrollTop=(i.index-2)*n)},[i]);let d=Math.max(0,Math.min(l,t.length-c)-Si);return o("div",{ref:s,class:"rows",role:"group","aria-label":e,
tabIndex:0,onScroll:({currentTarget:f})=>p(Math.floor(f.scrollTop/n)),children:o("ul",{style:{height:`${t.length*n}px`,paddingTop:`${d*n}px`},children:t.slice(d,d+c+2*Si).map((f,m)=>o("li",{style:{height:`${n}\
px`},"aria-setsize":t.length,"aria-posinset":d+m+1,children:a(f,d+m)},r(f)))})})}function An(e,t=""){bt();let{files:n}=te.value;return ce(()=>{let r=e.toLowerCase().split(/\s+/);return n.filter(({path:i})=>i.startsWith(t)&&r.every(a=>i.toLowerCase().includes(a)))},[n,e,t])}function Ln({
value:e,set:t}){return o("input",{class:"grow",type:"search","aria-label":"Search media",placeholder:"Search",value:e,onInput:({currentTarget:n})=>t(n.value)})}function xs(){let{files:e,isWhole:t,error:n}=te.
value;return n?o(j,{children:n}):t?e.length>0?o($,{title:"No file matches"}):o($,{title:"No media yet",children:$e.value&&o("p",{children:"Drop files here, or copy them into the server's media folder."})}):
o($,{title:"Reading the library\u2026"})}function Rn({files:e,children:t}){return e.length===0?o(xs,{}):o(Ot,{label:"Media files",rows:e,height:46,keyOf:({path:n})=>n,children:n=>o("div",{class:"row f\
ile",...Pn("media",n.path),children:[o(Ae,{path:n.thumbnail,label:"Thumbnail",placeholder:n.video?void 0:n.audio.length>0?"\u266A":/\.(\w{1,5})$/.exec(n.path)?.[1]},n.modified),o("div",{class:"what",children:[
o(O,{class:n.error?"dim":"",children:tt(n.path)}),o(O,{class:"dim small",children:n.path.slice(0,-tt(n.path).length)})]}),o("span",{class:"figure dim length",children:n.duration_s?ee(n.duration_s):""}),
t(n)]})})}var Ne=R([]),wi=Promise.resolve();function Ut(e,t){Object.assign(e,t),Ne.value=[...Ne.value]}function Es(e){return new Promise((t,n)=>{let r=new XMLHttpRequest;r.open("PUT",Se(h("put","/v1/media/{path\
}",{path:e.path}).path));for(let[i,a]of Object.entries(un()))r.setRequestHeader(i,a);r.upload.onprogress=({loaded:i,total:a})=>Ut(e,{sent:a?i/a:0}),r.onload=()=>r.status<300?t():n(M.read(r.status,r.responseText)),
r.onerror=r.onabort=()=>n(new M(0,"The connection broke before the server had all of it.")),e.canceled.signal.onabort=()=>r.abort(),r.send(e.file)})}async function ks(e,t){let n=!t&&await X(h("get","/\
v1/media/{path}",{path:e.path})).catch(()=>null);if(!e.canceled.signal.aborted){if(n)return Ut(e,{state:"exists"});Ut(e,{state:"sending"}),await Es(e),Ao(e),_t()}}function To(e,t){Ut(e,{state:"waiting",
sent:0,error:void 0}),wi=wi.then(()=>ks(e,t)).catch(n=>Ut(e,{state:"failed",error:M.from(n).message}))}function Po(e,t){for(let n of e){let r=[...t.split("/").filter(Boolean),n.name].join("/"),i={file:n,
path:r,state:"waiting",sent:0,canceled:new AbortController};Ne.value=[...Ne.value,i],To(i,!1)}}function Ao(e){e.canceled.abort(),Ne.value=Ne.value.filter(t=>t!==e)}addEventListener("beforeunload",e=>{
Ne.value.some(({state:t})=>t==="sending")&&e.preventDefault()});function $n({folder:e}){let t=Z(null);return $e.value?o(w,{children:[o("button",{type:"button",onClick:()=>t.current?.click(),children:"Upload\u2026"}),o("input",{ref:t,type:"file",multiple:!0,hidden:!0,
onChange:({currentTarget:n})=>{Po(n.files??[],e),n.value=""}})]}):null}function Dn({folder:e,children:t}){return o("div",{class:"column grow",onDrop:({dataTransfer:n})=>$e.value&&Po(n?.files??[],e),children:[
o("ul",{class:"uploads","aria-label":"Uploads",children:Ne.value.map(n=>o("li",{children:[o("div",{class:"line",children:[o(O,{class:"grow",children:n.path}),n.state==="sending"&&o("progress",{"aria-l\
abel":`Upload of ${n.path}`,value:n.sent}),n.state==="waiting"&&o("span",{class:"dim",children:"Waiting"}),(n.state==="exists"||n.state==="failed")&&o("button",{type:"button",onClick:()=>To(n,n.state===
"exists"),children:n.state==="exists"?"Replace":"Try again"}),o("button",{type:"button",class:"quiet",onClick:()=>Ao(n),children:"Cancel"})]}),o(j,{children:n.state==="exists"?"There is already a file\
 of this name.":n.error})]}))}),t]})}function Mn({verb:e,onPick:t}){let[n,r]=y(""),i=An(n),a=ce(()=>i.filter(({video:s,audio:l,error:p})=>s||l.length>0||p),[i]);return o(w,{children:[o("div",{class:"line padded",children:[o(Ln,{value:n,set:r}),
o($n,{folder:""})]}),o(Dn,{folder:"",children:o(Rn,{files:a,children:({path:s})=>o("button",{type:"button",class:"quiet","aria-label":`${e} ${s}`,disabled:!t,onClick:()=>t?.(s),children:e})})})]})}function Lo({channel:e}){let[t,n]=y(It(e)?.number??_e(e)),[r,i]=y(It(e)?"inspector":"media"),a=e.layers[t];return o("div",{class:"with-side",children:[o("div",{class:"desk",children:[o("div",{class:"m\
onitors",children:[o(yi,{channel:e,number:t}),o(si,{channel:e,layer:a,select:n}),o(gi,{channel:e})]}),o(bi,{channel:e,selected:t,select:n})]}),L.value&&o("aside",{class:"panel side","aria-label":"Insp\
ector and media",children:[o("div",{class:"tabs",children:[o(re,{class:"tab",isOn:r==="inspector",set:()=>i("inspector"),shortcut:"I",children:"Inspector"}),o(re,{class:"tab",isOn:r==="media",set:()=>i(
"media"),shortcut:"B",children:"Media bin"})]}),r==="inspector"?o(fi,{channel:e,layer:a},t):o(Mn,{verb:"Cue",onPick:s=>{H(Bt(e,t,s)).then(I)}})]})]})}var Ro={type:"string"},Ci=({url:e="",bitrate:t})=>({type:"stream",url:e,video:{bitrate:t}}),xi=[{label:"YouTube",hint:"The stream key is in YouTube Studio, under Go live. Sending begins at once.",fields:{
key:{type:"string",title:"Stream key",format:"password"}},output:({key:e="",bitrate:t})=>({type:"stream",url:`rtmp://a.rtmp.youtube.com/live2/${e.trim()}`,video:{bitrate:t,key_interval_s:2}})},{label:"\
SRT",hint:"This address waits for a caller. To call a receiver, give its own, like srt://host:9000.",fields:{url:Ro},initial:()=>({url:"srt://0.0.0.0:9000?mode=listener"}),output:Ci},{label:"UDP",hint:"\
MPEG-TS to one machine, or to a multicast group like udp://239.0.0.1:5000.",fields:{url:Ro},initial:()=>({url:"udp://127.0.0.1:5000"}),output:Ci},{label:"HLS",hint:"Served from here, for web players a\
nd CDNs.",fields:{},output:({bitrate:e})=>({type:"hls",video:{bitrate:e}})},{label:"Record",hint:"A file in the server's recordings folder. Recording begins at once.",fields:{path:{type:"string",title:"\
File"}},initial:({name:e})=>({path:`${e}-${Ce(Date.now())}-${he(Date.now()).replaceAll(":","")}.mp4`}),output:({path:e="",bitrate:t})=>({type:"file",path:e,video:{bitrate:t}})}];function Os(e,t){let n=t;
for(let r=2;n in e.outputs;r++)n=`${t}-${r}`;return n}function Ei({channel:e,preset:t,onClose:n}){let r="key"in t.fields,i=({key:a})=>r&&!a?.trim()?[{field:"key",detail:"The stream key is missing."}]:
[];return o(W,{title:`New output: ${t.label}`,hint:t.hint,schema:{properties:{name:Ro,...t.fields,bitrate:{type:"integer",title:"Video bit rate",default:"To suit the format"}}},initial:{name:Os(e,t.label.
toLowerCase()),...t.initial?.(e)},submit:"Start output",check:a=>[...Sn(a),...i(a)],call:a=>h("put",at,{channel:e.name,output:a.name},t.output(a),st),fieldOf:({field:a},s)=>s===412?"name":a==="url"&&r?
"key":a.replace(/^video\./,""),onClose:n})}var Ts=24*3600;async function ki(e){if(!we.value)return Se(e);let{url:t}=await X(h("post","/v1/signed-urls",{},{path:e,valid_for_s:Ts}));return t.startsWith("/")?Se(t):t}function Ps(e,t){if(t.type==="\
stream"){let[,r,i]=/^srt:\/\/(?:0\.0\.0\.0|\[::\]|([^?]*))(:\d+)(?=[/?]).*\bmode=listener/.exec(t.url)??[];return{shown:t.url,copied:()=>i?`srt://${r||location.hostname}${i}`:t.url}}let{path:n}=t.type===
"hls"?h("get",`${at}/{file}`,{channel:e.name,output:t.name,file:"index.m3u8"}):h("get","/v1/recordings/{path}",{path:t.status.file??t.path});return{shown:t.type==="file"?t.status.file??t.path:Se(n),copied:()=>ki(
n)}}function As({channel:e,output:t}){let{name:n,status:r}=t,[i,{shown:a,copied:s}]=[{channel:e.name,output:n},Ps(e,t)],l=r.encoders.map(({name:c,width:u,height:d})=>`${c} ${u}\xD7${d}`).join(", "),p=r.
dropped_frames>0&&`${Q(r.dropped_frames,"frame")} dropped`;return o("tr",{children:[o("th",{scope:"row",children:o(O,{children:n})}),o("td",{children:o(xt,{output:t})}),o("td",{children:[o(O,{children:a}),
r.error?o("span",{class:"faulty",children:r.error}):o(O,{class:"dim small",children:[l,p].filter(Boolean).join(" \xB7 ")})]}),o("td",{class:"figure",children:Dr(r.bitrate)}),o("td",{class:"figure dim",
children:fn(r.bytes_sent)}),o("td",{children:o("div",{class:"line",children:[o(ht,{text:s,children:"Copy URL"}),o(U,{class:"quiet",dialog:c=>o(W,{title:`Output ${n}`,hint:"Saving a change starts it af\
resh, with a gap of about a second.",schema:pe({$ref:oe(ne("Output")).discriminator?.mapping[t.type]},u=>u!=="type"),initial:{...t},submit:"Save",call:(u,d)=>h("patch",at,i,Te(d,u)),onClose:c}),children:"\
Edit\u2026"}),o(k,{class:"danger",call:h("delete",at,i),confirm:!0,children:"Remove"})]})})]})}function Oi({channel:e}){let t=Object.values(e.outputs),{path:n}=h("get",`${F}/stream.ts`,{channel:e.name});
return o("div",{class:"page",children:[o("section",{class:"panel","aria-label":"Outputs",children:[o("header",{children:[o("h2",{class:"grow",children:"Outputs"}),L.value&&o("span",{class:"dim",children:"\
Add"}),xi.map(r=>o(U,{dialog:i=>o(Ei,{channel:e,preset:r,onClose:i}),children:r.label}))]}),t.length===0?o($,{title:"This channel is sent nowhere yet",children:L.value&&o("p",{children:"Choose a kind \
of output above."})}):o("table",{class:"outputs",children:[o("thead",{children:o("tr",{children:[["Name","State","Address","Bit rate","Sent"].map(r=>o("th",{children:r})),o("td",{})]})}),o("tbody",{children:t.
map(r=>o(As,{channel:e,output:r},r.name))})]})]}),o("section",{class:"panel","aria-label":"Watch in a player",children:o("header",{children:[o("h2",{children:"Watch in a player"}),o(O,{class:"grow",children:Se(
n)}),o(A,{tone:e.status.viewers>0?"good":"plain",children:Q(e.status.viewers,"viewer")}),o(ht,{text:()=>ki(n),children:"Copy URL"})]})}),we.value&&o("p",{class:"dim",children:"A copied URL of this ser\
ver is signed, and works for a day."})]})}var Ls=["failed","feed_lost","stand_in","interrupted"];async function Rs(e,t){let n=URL.createObjectURL(await(await ye(e)).blob());Object.assign(document.createElement("a"),{href:n,download:t}).click(),
setTimeout(()=>URL.revokeObjectURL(n),6e4)}function Nn({channel:e,at:t}){let[n,r]=y(""),i=n||Ce(t),a={channel:e,query:{from:new Date(`${i}T00:00`).toJSON(),until:new Date(`${i}T24:00`).toJSON()}},{value:s,
refusal:l}=Oe(async c=>(await lt(h("get",`${F}/as-run`,a),c)).reverse(),[i,Nt(e).value]);return o(w,{children:[o("div",{class:"line padded",children:[o("input",{type:"date","aria-label":"Day",defaultValue:i,
onChange:({currentTarget:c})=>r(c.value)}),o("span",{class:"grow"}),o("button",{type:"button",onClick:()=>{Rs(h("get",`${F}/as-run.csv`,a),`${e}-${i}.csv`).catch(c=>I(M.from(c)))},children:"Download C\
SV"})]}),o(j,{children:l?.message}),s?.length===0?o($,{title:"Nothing was logged on this day",children:o("p",{children:"The log holds what a schedule has put on air."})}):o(Ot,{label:"As-run log",rows:s??
[],height:32,keyOf:({start:c,id:u,item:d,frames:f})=>`${c} ${u} ${d??""} ${f}`,children:c=>o("div",{class:c.on_air?"row listed now":"row listed",children:[o("span",{class:"mark",children:c.on_air&&o(A,
{tone:"air",children:"Now"})}),o("span",{class:"figure",children:he(c.start)}),o(O,{class:"title",children:c.title||c.source}),o(O,{class:"grow dim",children:c.detail??(c.title&&c.title!==c.source?c.source:
"")}),c.reason&&o(A,{tone:Ls.includes(c.reason)?"fault":"warning",children:D(c.reason)}),o("span",{class:"dim length",children:D(c.kind)}),o("span",{class:"figure dim length",children:c.on_air?"":c.frames===
0?"Not aired":ee(c.duration_s)})]})})]})}var $o=200,$s=[["removed","fault"],["replaced","warning"],["added","good"]],Ht=R(null);function Do({report:e,isPreview:t}){let{added:n,replaced:r,removed:i,unchanged:a,expired:s,ignored_columns:l}=e,p=`${Q(
n.length,"event")} added, ${r.length} replaced, ${i.length} removed`,c=$s.flatMap(([u,d])=>e[u].map(f=>({kind:u,tone:d,...f})));return o("div",{class:"changes grow",role:"status","aria-label":t?"What \
it would change":"What the import changed",children:[o("p",{children:[o("strong",{children:`${t?"If you import it":"Imported"}: ${p}.`}),a>0&&` Unchanged: ${a}.`,s>0&&` Dropped as over a week old: ${s}\
.`,l.length>0&&` Columns that are ignored: ${l.join(", ")}.`]}),c.length>0&&o(Pe,{label:"Each change",faults:[],open:t,children:[o("table",{class:"faults",children:o("tbody",{children:c.slice(0,$o).map(
({kind:u,tone:d,start:f,title:m,was:g})=>o("tr",{children:[o("th",{scope:"row",children:o(A,{tone:d,children:D(u)})}),o("th",{class:"figure",children:f&&nt(f,Date.now())}),o("td",{children:g&&g!==m?`${m}\
, in place of ${g}`:m})]}))})}),c.length>$o&&o("p",{class:"dim",children:["And ",Q(c.length-$o,"other"),"."]})]})]})}function Ti({channel:e}){return Ht.value?.channel!==e?null:o("div",{class:"line pad\
ded imported",children:[o(Do,{report:Ht.value.report}),o("button",{type:"button",class:"quiet",onClick:()=>Ht.value=null,children:"Dismiss"})]})}var Ds=2e4;function Pi(e){let t=new Map;for(let n of e)(t.get(n.id)??t.set(n.id,[]).get(n.id)).push(n);return t}function Ai({id:e,title:t,start:n,end:r}){return{id:e,title:t,start:Date.parse(n),end:r?
Date.parse(r):1/0}}function Li(e){let[t,n]=[{channel:e.name},!!e.status.schedule],[r,i]=[ro(e.name).value,ft(Ds)],a=(u,d)=>Oe(async f=>n?u(f):void 0,[n,r,d]).value,s=a(async u=>{let d=await ye(h("get",
J,t),{signal:u});return{schedule:await d.json(),tag:d.headers.get("ETag")??""}}),l=a(u=>X(h("get",`${J}/programs`,t),u),i),p=a(u=>X(h("get",`${J}/check`,t),u),i),c=a(u=>X(h("get",`${J}/now`,t),u),Nt(e.
name).value);return ce(()=>{if(!n||!s)return;let u=(l??[]).map(Ai),[d,f]=[c?.now,c?.next].map(m=>m?Ai(m):void 0);return{...s,airings:u,airingsOf:Pi(u),findingsOf:Pi(p??[]),now:d,next:f,hasRunOut:!!c&&
!d&&!f}},[n,s,l,p,c])}var Ms=500;function Ns({faults:e}){return o(w,{children:[o(j,{children:`Nothing was imported. The file has ${Q(e.length,"fault")}:`}),o("table",{class:"faults",children:o("tbody",{children:e.slice(0,Ms).
map(({field:t,detail:n})=>o("tr",{children:[o("th",{scope:"row",children:t.replace("row","Row")}),o("td",{children:n.replace(/^row \d+[:,]? ?/,"")})]}))})})]})}function Fn({hint:e,route:t,initial:n={},
call:r,onImported:i,onClose:a}){let[s,l]=y(),[p,c]=y(),[u,d]=y(n),[f,m]=y([]),[g,v]=y(!1),[b,S]=y();q(()=>{if(S(s&&i&&"pending"),!s||!i)return;let C=new AbortController,z=(ue,Ee)=>{C.signal.aborted||(S(
ue),m(Ee))};return X(r(s,{...u,dry_run:!0}),C.signal).then(ue=>z(ue,[]),ue=>z(void 0,M.from(ue).faults)),()=>C.abort()},[s,JSON.stringify(u)]);let _=(Me.value?.paths[t]?.post?.parameters??[]).filter(C=>C.
in==="query"&&C.name!=="dry_run"),E=Object.fromEntries(_.map(({name:C,schema:z,description:ue})=>[C,{...z,description:ue}])),T=f.filter(({field:C})=>/^row \d/.test(C));function K(C){l(C),!(!C||!i||u.name&&
u.name!==p)&&(c(C.name),d({...u,name:C.name}))}async function N(C){v(!0);let z=await H(r(s,u),ue=>i?.(ue));if(v(!1),!z)return a();m(z.faults),(z.status===0||z.faults.some(({field:ue})=>!(ue in E)))&&(C.
querySelector("[type=file]").value="",l(void 0))}return o(yt,{title:"Import a file",onClose:a,children:o("form",{onSubmit:C=>{C.preventDefault(),N(C.currentTarget)},children:[o("div",{class:"body",tabIndex:0,
children:[o("p",{class:"dim",children:e}),o("div",{class:"field",children:[o("label",{for:"imported",children:"File"}),o("input",{id:"imported",type:"file",onClick:({currentTarget:C})=>{C.value="",K(void 0)},
onChange:({currentTarget:C})=>K(C.files?.[0])})]}),o(ge,{schema:{properties:E},value:u,onChange:C=>d(C),path:"",faults:f.filter(C=>!T.includes(C))}),T.length>0&&o(Ns,{faults:T}),b&&b!=="pending"&&o(Do,
{report:b,isPreview:!0})]}),o(vo,{submit:"Import",call:()=>r(s??new File([],"schedule.csv"),u),disabled:!s||g||b==="pending",onClose:a})]})})}function qt(e){if(e.type!=="file"||e.folder==="recordings"||!te.value.isWhole)return;let t=co.value.get(e.path);return t?t.error?"unplayable":void 0:"missing"}function jt(e,t){if(qt(e))return 0;if(e.duration_s!=
null)return e.duration_s;let n=e.type==="file"&&!e.loop&&e.folder!=="recordings"&&co.value.get(e.path);return n?n.duration_s?(Math.min(e.out_s??1/0,n.duration_s)-(e.in_s??0))/(e.speed??1):t.still_s??1/0:
1/0}var Ri=()=>!0;function In(e){let{rows:t,now:n,next:r,move:i,insert:a,mayMove:s=Ri,mayLand:l=Ri}=e,[p]=y({index:t.findIndex(({id:d})=>d===(n??r))}),c=d=>Ue(l(d)?{media:f=>{H(a(f,d)).then(I)},row:f=>{let m=t.
findIndex(g=>g.id===f);m>=0&&s(m)&&m!==d&&H(i(m,d)).then(I)}}:{}),u=(d,f)=>f>=0&&f<=t.length&&s(d)&&l(f);return o(w,{children:[t.length===0?o("div",{class:"column grow",...c(0),children:o($,{title:"No\
thing is listed yet",children:L.value&&o("p",{children:"Drag files here from the media bin, or import a list. The first file goes on air at once."})})}):o(Ot,{label:e.label,rows:t,height:32,keyOf:({id:d=""})=>d,
reveal:p,children:(d,f)=>o("div",{class:`row listed ${d.id===n?"now":d.id===r?"next":""}`,...s(f)&&Pn("row",d.id??""),...c(f),children:[o("span",{class:"mark",children:d.id===n?o(A,{tone:"air",children:"\
Now"}):d.id===r&&o(A,{tone:"cued",children:"Next"})}),e.children(d,f),o(k,{class:"quiet icon",label:"Move up",call:()=>i(f,f-1),disabled:!u(f,f-1),children:"\u2191"}),o(k,{class:"quiet icon",label:"Mo\
ve down",call:()=>i(f,f+2),disabled:!u(f,f+2),children:"\u2193"})]})}),L.value&&t.length>0&&o("div",{class:"last-drop dim",...c(t.length),children:e.hasRunOut?"The list has run out. Drop here to play \
a file at once":"Drop here to put it last"})]})}function $i({channel:e,layer:t}){let[n,r]=[{channel:e.name,layer:t.number},t.source],i=!!r.watch,s=Oe(async c=>i?X(h("get",`${x}/items`,n),c):void 0,[r.watch,ft(3e3)]).value??r.items??[],l=s.reduce((c,u)=>c+
jt(u,r),0),p=[i&&`Folder ${r.watch}`,Q(s.length,"item"),l>0&&l<1/0&&ee(l)];return o(w,{children:[o("div",{class:"line padded wraps",children:[["loop","shuffle"].map(c=>o(k,{call:h("patch",x,n,{source:{
[c]:!r[c]}}),pressed:!!r[c],children:D(c)})),o("span",{class:"dim",children:p.filter(Boolean).join(" \xB7 ")}),o(O,{class:"grow faulty",children:t.status.error??""}),o(U,{dialog:c=>o(W,{title:"Add an \
item",schema:{properties:{item:ne("Item")}},initial:{item:{type:"file",path:""}},submit:"Add",call:({item:u})=>h("post",`${x}/items`,n,u),fieldOf:({field:u})=>`item.${u.replace(/^source\.items\[\d+\]\./,
"")}`,onClose:c}),children:"Add item\u2026"}),o(U,{dialog:c=>o(Fn,{hint:"A CSV, M3U or ffplayout file with no start times. It replaces the list, and what is on air plays on.",route:`${x}/import`,call:(u,d)=>h(
"post",`${x}/import`,{...n,query:d},u),onClose:c}),children:"Import\u2026"})]}),o(In,{label:"Items",rows:s,now:t.status.item,next:t.status.next_item,hasRunOut:pt(t),mayMove:()=>!i,mayLand:()=>!i,move:(c,u)=>h(
"post",`${x}/items/{item}/move`,{...n,item:s[c].id},{before:s[u]?.id}),insert:(c,u)=>h("post",`${x}/items`,n,{type:"file",path:c,before:s[u]?.id}),children:(c,u)=>{let[d,f,m]=[qt(c),jt(c,r),{...n,item:c.
id??""}];return o(w,{children:[o("span",{class:"figure dim length",children:u+1}),o(O,{class:"grow",children:ct(c)}),d&&o(A,{tone:"fault",children:D(d)}),o("span",{class:"figure dim length",children:f>
0&&f<1/0&&ee(f)}),o(k,{class:"quiet",call:h("post",`${x}/items/{item}/jump`,m),confirm:!0,children:"Play now"}),o(k,{class:"quiet danger",call:h("delete",`${x}/items/{item}`,m),confirm:!0,disabled:i,children:"\
Remove"})]})}})]})}var Di=Intl.DateTimeFormat().resolvedOptions().timeZone;function Mo({channel:e,plan:t,onClose:n}){let r={channel:e.name};return o(W,{title:t?"Schedule settings":"New schedule",hint:"The schedule takes\
 over this layer. Filler plays in its gaps, and in place of what fails.",schema:pe(ne("Schedule"),i=>i!=="events"),initial:t?{...t.schedule,events:void 0}:{layer:e.layers[10]?_e(e):10,time_zone:Di},submit:t?
"Save":"Make schedule",call:(i,a)=>t?h("patch",J,r,Te(a,i)):h("put",J,r,i,st),onClose:n})}function No({channel:e,event:t,onClose:n}){let r={channel:e.name,event:t?.id??""};return o(W,{title:t?"Edit th\
e event":"Add an event",hint:"With no start, it follows the event before it.",schema:pe(ne("ScheduleEvent"),i=>i!=="id"&&i!=="import"),initial:t??{source:{type:"file",path:""}},submit:t?"Save":"Add",call:(i,a)=>t?
h("patch",`${J}/events/{event}`,r,Te(a,i)):h("post",`${J}/events`,r,i),fieldOf:({field:i})=>i.replace(/^events\[\d+\]\./,""),onClose:n})}function Mi({channel:e,onClose:t}){return o(W,{title:"Override \
the schedule",hint:"It goes on air at once, until it ends or you rejoin.",schema:ne("Override"),initial:{source:{type:"file",path:""}},submit:"Put on air",call:n=>h("post",`${J}/override`,{channel:e.name},
n),onClose:t})}function Fo({channel:e,plan:t,onClose:n}){let r=t?.schedule.time_zone??"UTC";return o(Fn,{hint:"A CSV, M3U or ffplayout file. It replaces the earlier import of the same name and days, a\
nd the events between its own starts on the days that it names.",route:`${J}/import`,initial:{mode:"merge",time_zone:r==="UTC"?Di:r},onImported:i=>Ht.value={channel:e.name,report:i},call:(i,a)=>h("pos\
t",`${J}/import`,{channel:e.name,query:a},i),onClose:n})}function Wt(e){return!!(e.start??e.repeat)}function Ni(e,t,n){let r=e.findIndex(({id:a})=>a===t);if(n>r)return!0;let i=e.findLastIndex((a,s)=>s<=r&&Wt(a));return i>0&&n<=i}function Io(e,t,n){let[r,i]=[
e[t],e[0]],a=e.toSpliced(t,1);return n>0||t===0?a.toSpliced(n>t?n-1:n,0,r):[{...r,start:i.start,repeat:i.repeat},{...i,start:void 0,repeat:void 0},...a.slice(1)]}function Fi(e,t,n){return Io([...e,t],
e.length,n)}var Fs={gap:"warning",overlap:"warning",trim:"warning",missing:"fault",unplayable:"fault"};function Is({channel:e}){let[t,n]=[{channel:e.name},e.status.schedule?.mode];return o(w,{children:[o(k,{class:"\
take",call:h("post",`${J}/take`,t),confirm:!0,shortcut:"T",children:"Take next"}),o(k,{call:h("post",`${J}/hold`,t),pressed:n==="hold",disabled:n==="hold",children:"Hold"}),o(k,{call:h("post",`${J}/sk\
ip`,t),confirm:!0,children:"Skip"}),o(k,{call:h("post",`${J}/rejoin`,t),confirm:!0,children:"Rejoin"}),o(U,{dialog:r=>o(Mi,{channel:e,onClose:r}),children:"Override\u2026"})]})}function Js({channel:e,
plan:t,event:n,edit:r}){let[i,a]=[n.id??"",Ft(e)],s=t.airingsOf.get(i)??[],l=[t.now,t.next].find(u=>u?.id===i)??s.find(({end:u})=>u>a)??s.at(-1),p=l?.start??n.start,c=new Map(t.findingsOf.get(i)?.map(
u=>[u.kind,u.detail]));return o(w,{children:[o("span",{class:Wt(n)?"figure start hard":"figure start dim",title:Wt(n)?"A hard start":"It follows on",children:p?nt(p,a):n.repeat?.time}),o(O,{class:l&&l.
end<=a?"title dim":"title",children:n.title||me(n.source)}),o(O,{class:"grow dim",children:n.title?me(n.source):""}),n.repeat&&o(A,{tone:"plain",children:"Repeats"}),[...c].map(([u,d])=>o(A,{tone:Fs[u],
title:d,children:D(u)})),o("span",{class:"figure dim length",children:l&&l.end<1/0&&ee((l.end-l.start)/1e3)}),L.value&&o("button",{type:"button",class:"quiet",onClick:r,children:"Edit\u2026"}),o(k,{class:"\
quiet danger",call:h("delete",`${J}/events/{event}`,{channel:e.name,event:i}),confirm:!0,children:"Remove"})]})}function Xs({channel:e,plan:t}){let[n,r]=[{channel:e.name},t.schedule.events??[]],[i,a]=y(
null),[s,l]=y(!1),p=ce(()=>r.filter(({id:m=""})=>t.findingsOf.has(m)),[t]),c=s&&p.length>0,u=m=>!c&&Ni(r,t.now?.id,m),d=m=>h("patch",J,n,{events:m},{"If-Match":t.tag});function f(m,g){let v={source:{type:"\
file",path:m}};return g<r.length?d(Fi(r,v,g)):h("post",`${J}/events`,n,v)}return o(w,{children:[o("div",{class:"line padded wraps",children:[o(Is,{channel:e}),o("span",{class:"dim figure",children:Q(r.
length,"event")}),p.length>0&&o(re,{isOn:s,set:l,class:"caution",children:[p.length.toLocaleString("en")," to check"]}),o("div",{class:"line last",children:[o(U,{dialog:m=>o(No,{channel:e,onClose:m}),
children:"Add event\u2026"}),o(U,{dialog:m=>o(Fo,{channel:e,plan:t,onClose:m}),children:"Import\u2026"}),o(U,{class:"quiet",dialog:m=>o(Mo,{channel:e,plan:t,onClose:m}),children:"Filler and zone\u2026"})]})]}),
e.status.schedule?.last_error&&o(O,{class:"faulty padded-across",children:`Last fault: ${e.status.schedule.last_error}`}),o(In,{label:"Events",rows:c?p:r,now:t.now?.id,next:t.next?.id,mayMove:m=>!Wt(r[m])&&
u(m),mayLand:u,hasRunOut:t.hasRunOut,move:(m,g)=>d(Io(r,m,g)),insert:f,children:m=>o(Js,{channel:e,plan:t,event:m,edit:()=>a(m)})},`${c} ${!!(t.now??t.next)}`),i&&o(No,{channel:e,event:i,onClose:()=>a(
null)})]})}function Ii({channel:e,plan:t}){return t?o(Xs,{channel:e,plan:t}):e.status.schedule?o($,{title:"Reading the schedule\u2026"}):o($,{title:"This channel has no schedule",children:[o("p",{children:"\
A schedule plays events at set times, and fills the gaps. For clips one after another, a playlist is enough."}),o("div",{class:"line",children:[o(U,{class:"primary",dialog:n=>o(Mo,{channel:e,onClose:n}),
children:"New schedule\u2026"}),o(U,{dialog:n=>o(Fo,{channel:e,onClose:n}),children:"Import\u2026"})]})]})}var Ji=250;function Xi(e,t){let n=t/Ji,r=[];for(let i of e){let[a,s]=[r.at(-1),i.end-i.start<n&&i.kind==="plain"?"many":i.kind];a?.kind===s&&i.end-i.start<n&&i.start-a.end<n?a.end=i.end:r.push({...i,kind:s,
title:s==="many"?"Short events":i.title})}return r}function Bi(e,t,n,r){let i=[],a=e.schedule.filler?"Gap: filler":"Gap",s=e.airings[0]?Math.min(e.airings[0].start,t):t;for(let{id:l,title:p,start:c,end:u}of e.
airings){if(c>=r)break;c-s>100&&i.push({title:a,start:s,end:c,kind:"gap"});let d=e.findingsOf.get(l)?.some(({kind:g})=>g==="missing"||g==="unplayable"),f=l===e.now?.id&&e.airingsOf.get(l).findLast(g=>g.
start<=t+100)?.start===c,m=l===e.next?.id&&e.airingsOf.get(l).find(g=>g.start>t)?.start===c;i.push({title:p,start:c,end:u,kind:d?"missing":f?"now":m?"next":"plain"}),s=Math.max(s,u)}return i.push({title:a,
start:s,end:r,kind:"gap"}),i.filter(({start:l,end:p})=>p>n&&l<r)}function Ui(e,t,n){let[r,{item:i,state:a}]=[t.source,t.status],[s,l,p]=[r.items??[],gn(e),Xe(e,t)];if(!i||a==="ended")return[];let c=p?
l-(p.position-p.from)*1e3:l,u=p?l+p.left*1e3:1/0,d=[{title:be(e,t),start:c,end:u,kind:"now"}],f=s.findIndex(({id:m})=>m===i);if(f<0||r.shuffle)return d;for(;u<n&&d.length<20*Ji&&(++f<s.length||r.loop);){
let m=s[f%s.length],g=u+jt(m,r)*1e3,v=!d.some(({kind:b})=>b==="next");d.push({title:ct(m),start:u,end:g,kind:qt(m)?"missing":v?"next":"plain"}),u=g}return d}var Jo=6e4,Hi=[{label:"10 min",minutes:10,every:1},{label:"1 h",minutes:60,every:10},{label:"6 h",minutes:360,every:60},{label:"24 h",minutes:1440,every:180}],Bs=.15;function qi({channel:e,plan:t,playlists:n}){
let[r,i]=y(),a=r??Hi[e.status.schedule?1:0],[s,l]=y(null),[p,c,u]=[gn(e),a.minutes*Jo,a.every*Jo],d=s??p-c*Bs,f=d+c,m=_=>Math.min(100,Math.max(0,(_-d)/c*100)),g=new Date(d).getTimezoneOffset()*Jo,v=Math.
ceil((d-g)/u)*u+g,b=Array.from({length:Math.ceil((f-v)/u)},(_,E)=>v+E*u),S=n.map(_=>[`Playlist ${_.number}`,Ui(e,_,f).filter(({end:E})=>E>d)]);return t&&S.unshift(["Schedule",Bi(t,p,d,f)]),S.length===
0&&S.push(["Nothing planned",[]]),o("section",{class:"panel","aria-label":"Timeline",children:[o("header",{children:[o("h2",{children:"Timeline"}),o("span",{class:"grow dim clipped",children:s!==null&&
`From ${nt(d,p)}`}),o("div",{class:"segments",children:[o("button",{type:"button","aria-label":"Earlier",onClick:()=>l(d-c/2),children:"\u2039"}),o(re,{isOn:s===null,set:()=>l(null),children:"Now"}),o(
"button",{type:"button","aria-label":"Later",onClick:()=>l(d+c/2),children:"\u203A"})]}),o("div",{class:"segments",children:Hi.map(_=>o(re,{isOn:_===a,set:()=>i(_),children:_.label}))})]}),o("div",{class:"\
timeline",children:[o("span",{}),o("div",{class:"ruler",children:b.map(_=>o("span",{style:{left:`${m(_)}%`},children:he(_).slice(0,5)}))}),S.map(([_,E])=>o(w,{children:[o("span",{class:"dim",children:_}),
o("div",{class:"lane",children:[Xi(E,c).map(({title:T,start:K,end:N,kind:C})=>o("div",{class:`block ${C}`,style:{left:`${m(K)}%`,width:`${m(N)-m(K)}%`},title:`${nt(K,p)} ${T}${C==="missing"?" (cannot \
play)":""}`,children:m(N)-m(K)>3&&o("span",{children:T})})),p>d&&p<f&&o("i",{class:"needle",style:{left:`${m(p)}%`}})]})]}))]})]})}function ji({channel:e}){bt();let t=Li(e),n=le(e).filter(({source:u})=>u?.type==="playlist"),[r,i]=y(e.status.schedule?"schedule":n[0]?.number??"schedule"),a=n.find(({number:u})=>u===r),s=!a&&r!=="log",
[l,p]=[{channel:e.name},_e(e)];function c(u){let d={type:"file",path:u};return a?h("post",`${x}/items`,{...l,layer:a.number},d):h("post",`${J}/events`,l,{source:d})}return o("div",{class:"with-side",children:[
o("div",{class:"desk",children:[o(qi,{channel:e,plan:t,playlists:n}),o("section",{class:"panel grow","aria-label":"Lists",children:[o("div",{class:"tabs",children:[o(re,{class:"tab",isOn:s,set:()=>i("\
schedule"),children:"Schedule"}),n.map(({number:u})=>o(re,{class:"tab",isOn:r===u,set:()=>i(u),children:["Playlist ",u]},u)),o(re,{class:"tab",isOn:r==="log",set:()=>i("log"),children:"As-run log"}),o(
"span",{class:"grow"}),o(k,{class:"quiet",call:h("put",x,{...l,layer:p},{source:{type:"playlist"}},{"If-None-Match":"*"}),onReply:u=>u?I(u):i(p),children:"New playlist"})]}),s&&o(Ti,{channel:e.name}),
s&&o(Ii,{channel:e,plan:t}),a&&o($i,{channel:e,layer:a},a.number),r==="log"&&o(Nn,{channel:e.name,at:Ft(e)})]})]}),L.value&&o("aside",{class:"panel side","aria-label":"Media bin",children:[o("header",
{children:o("h2",{children:"Media bin"})}),o(Mn,{verb:(a?pt(a):t?.hasRunOut)?"Play":"Add",onPick:a||s&&t?u=>{H(c(u)).then(I)}:void 0})]})]})}var Wi=new Map(Object.entries({live:Lo,rundown:ji,graphics:ci,outputs:Oi}));function Xo(){return pe(ne("ChannelDocument"),e=>!["layers","outputs","schedule"].includes(e))}function Us({channel:e}){let t={
channel:e.name};return o(w,{children:[o(U,{class:"quiet",dialog:n=>o(W,{title:`Settings of ${e.name}`,hint:"A change of format, transfer, audio channels, clock or epoch restarts its streams.",schema:Xo(),
initial:{...e},submit:"Save",call:(r,i)=>h("patch",F,t,Te(i,r)),unfolded:!0,onClose:n}),children:"Settings"}),Qe.value&&o(U,{class:"quiet",dialog:n=>o(W,{title:`Delete ${e.name}`,hint:"It goes off air\
 at once, and its layers, outputs and schedule are lost. Its as-run log stays. Type its name to go on.",schema:{properties:{name:{type:"string"}}},initial:{},submit:"Delete channel",check:({name:r})=>r===
e.name?[]:[{field:"name",detail:"That is not its name."}],call:()=>h("delete",F,t),onClose:n,onDone:()=>location.hash="#/"}),children:"Delete\u2026"})]})}function Ki({name:e,view:t="live"}){let n=ae.value??
[],[r,i]=[n.find(a=>a.name===e),Wi.get(t)??Lo];return r?o(w,{children:[o("div",{class:"bar channel-bar",children:[o("select",{"aria-label":"Channel",value:e,onChange:({currentTarget:a})=>location.hash=
mt(a.value,t),children:n.map(({name:a})=>o("option",{children:a},a))}),o("nav",{"aria-label":"Views of the channel",children:[...Wi.keys()].map((a,s)=>o(vt,{href:mt(e,a),isCurrent:a===t,shortcut:String(
s+1),children:D(a)}))}),o("div",{class:"badges grow",children:[o(Cn,{channel:r}),Object.values(r.outputs).map(a=>o(xt,{output:a,named:!0}))]}),o("span",{class:"dim clipped",children:hn(r)}),o(Us,{channel:r})]}),
o(i,{channel:r})]}):o($,{title:`There is no channel ${e}`,children:o("a",{href:"#/",children:"Go to the overview"})})}function zi(){let e=ae.value?.map(({name:n})=>n).join(),{value:t}=Oe(n=>X(h("get","/v1/as-run",{}),n),[e]);return t?.filter(n=>n.channel_removed)}function Bo(){let e=zi();return e?.length?o("p",{class:"\
dim",children:["As-run logs of deleted channels:",e.map(({channel:t},n)=>o(w,{children:[n>0?", ":" ",o("a",{href:`#/as-run/${t}`,children:t})]}))]}):null}function Vi({name:e}){let t=zi(),n=t?.find(({channel:r})=>r===
e);return n?o("div",{class:"with-side",children:o("section",{class:"panel grow","aria-label":`As-run log of ${e}`,children:[o("header",{children:[o("h2",{children:"As-run log"}),o("span",{class:"grow",
children:`${e}, from ${Ce(n.first_start)} to ${Ce(n.last_start)}`}),Qe.value&&o(U,{class:"quiet danger",dialog:r=>o(W,{title:`Clear the log of ${e}`,hint:"All of its days are lost. Type the channel's \
name to go on.",schema:{properties:{name:{type:"string"}}},initial:{},submit:"Clear log",check:i=>i.name===e?[]:[{field:"name",detail:"That is not its name."}],call:()=>h("delete",`${F}/as-run`,{channel:e}),
onClose:r,onDone:()=>location.hash="#/"}),children:"Clear\u2026"})]}),o(Nn,{channel:e,at:n.last_start})]})}):t?o($,{title:"No deleted channel of this name has an as-run log"}):null}function Hs({video:e,audio:[t]}){let[n=0,r=1]=e?.rate?.split("/").map(Number)??[],i=n?`${e?.interlaced?"i":"p"} ${Number((n/r).toFixed(2))}`:"";return[e&&`${e.width}\xD7${e.height}${i} ${e.codec}${e.alpha?
" alpha":""}`,t&&`${t.channels} ch ${t.codec}`].filter(Boolean).join(" \xB7 ")}function qs({folder:e,set:t}){let{files:n}=te.value,r=ce(()=>{let i=n.flatMap(({path:a})=>[...a.matchAll(/\//g)].map(({index:s})=>a.
slice(0,s+1)));return[...new Set(i)].sort()},[n]);return o(w,{children:[o("input",{type:"search","aria-label":"Folder",placeholder:"All folders",title:"Shows this folder, and uploads into it. Type a n\
ame for a new one.",list:"folders",value:e,onInput:({currentTarget:i})=>t(i.value)}),o("datalist",{id:"folders",children:r.map(i=>o("option",{value:i}))})]})}function js({channel:e}){let t=n=>Ue({media:r=>{
H(En(e,n,r)).then(I)}});return o("section",{class:"targets","aria-label":e.name,children:[o("h3",{class:"clipped",children:e.name}),le(e).reverse().map(n=>o("div",{class:"line",...t(n.number),children:[
o("span",{class:"figure dim",children:n.number}),o(O,{class:"grow",children:n.source?.type==="playlist"?me(n.source):be(e,n)}),n.next&&o(A,{tone:"cued",children:me(n.next.source)})]},n.number)),o("div",
{class:"line dim",...t(_e(e)),children:"New layer"})]})}function Gi(){let[e,t]=y(""),[n,r]=y(""),[i,a]=y(),s=An(e,n&&n.replace(/\/?$/,"/"));return o("div",{class:"with-side",children:[o("section",{class:"\
panel","aria-label":"Media",children:[o("header",{children:[o("h2",{children:"Media"}),o(qs,{folder:n,set:r}),o(Ln,{value:e,set:t}),o("span",{class:"dim figure",children:Q(s.length,"file")+(te.value.isWhole?
"":"\u2026")}),o($n,{folder:n})]}),o(Dn,{folder:n,children:o(Rn,{files:s,children:l=>o(w,{children:[o(O,{class:"dim facts",children:l.error??Hs(l)}),o("span",{class:"figure dim length",children:fn(l.size_bytes)}),
$e.value&&o(k,{class:"quiet danger",label:`Delete ${l.path}`,call:h("delete","/v1/media/{path}",{path:l.path}),confirm:!0,onReply:p=>{p?.status===409?a({path:l.path,reason:p.message}):p?I(p):_t()},children:"\
Delete"})]})})}),i&&o(W,{title:`Delete ${i.path}`,hint:`${i.reason.replace(/^path: |(\. Take it out|; take it off) there first.*$/g,"").replaceAll("`","")}. If you delete it anyway, it will not air.`,
schema:{properties:{}},initial:{},submit:"Delete anyway",call:()=>h("delete","/v1/media/{path}",{path:i.path,query:{force:!0}}),onClose:()=>a(void 0),onDone:()=>{_t()}})]}),L.value&&o("aside",{class:"\
panel side","aria-label":"Layers to drop on",children:[o("header",{children:o("h2",{children:"Drop on a layer"})}),o("div",{class:"scrolls",tabIndex:0,children:[ae.value?.length===0&&o("p",{class:"pad\
ded dim",children:"No channels yet."}),ae.value?.map(l=>o(js,{channel:l},l.name))]})]})]})}var Ws=80;function Yi(){return!Qe.value||de.value?.channels?null:o(U,{class:"primary",shortcut:"N",dialog:e=>o(W,{title:"New channel",schema:{properties:{name:{type:"string"},...Xo().properties}},initial:{},
submit:"Make channel",check:Sn,call:({name:t="",...n})=>h("put",F,{channel:t},n,st),fieldOf:({field:t},n)=>n===412?"name":t,onClose:e,onDone:({name:t})=>location.hash=mt(t)}),children:"New channel"})}
function Ks({channel:e,among:t}){let[n,r]=[It(e),Object.values(e.outputs)],i=r.some(({status:s})=>s.state==="running")||e.status.viewers>0,a=h("get",`${F}/preview.jpg`,{channel:e.name,query:{height:t>
6?180:360}});return o("li",{children:o("a",{class:i?"card panel on-air":"card panel",href:mt(e.name),children:[o("div",{class:"line",children:[o("h3",{class:"clipped grow",children:e.name}),o("span",{
class:"dim clipped",children:hn(e)})]}),o("div",{class:"screen",children:[o(Ae,{path:a.path,label:"Program",rate:Math.min(15,Ws/t),children:o("div",{class:"badges",children:o(Cn,{channel:e})})}),o(kt,
{channel:e.name,bars:e.audio_channels??2})]}),o("div",{class:"line",children:[o(O,{class:"grow",children:n?be(e,n):"Nothing plays"}),n&&o(Et,{channel:e,layer:n})]}),o("div",{class:"badges",children:[r.
map(s=>o(xt,{output:s,named:!0})),r.length===0&&o("span",{class:"dim",children:"No outputs"})]})]})})}function Zi({channels:e}){let t=e.length;return t===0?o($,{title:"No channels yet",children:[Qe.value?
o("ol",{children:[o("li",{children:"Make a channel."}),o("li",{children:"Upload a clip, and drag it onto a layer to cue it."}),o("li",{children:"Press Take to put it on air."}),o("li",{children:"Add a\
n output to send it somewhere."})]}):o("p",{children:"An admin can make one, or give your token access to one."}),o(Yi,{}),o(Bo,{})]}):o("div",{class:"page",children:[o("div",{class:"line",children:[o(
"h2",{class:"grow",children:Q(t,"channel")}),o(Yi,{})]}),o("ul",{class:t>6?"cards many":"cards",children:e.map(n=>o(Ks,{channel:n,among:t},n.name))}),o(Bo,{})]})}function Uo({text:e=""}){let t=r=>r.split("`").map((i,a)=>a%2?o("code",{children:i}):i),n=(r,i)=>i%2?o("div",{class:"command",children:[o("pre",{children:r.trim()}),o(ht,{text:()=>r.trim(),children:"C\
opy"})]}):r.split(`

`).filter(a=>a.trim()).map(a=>o("p",{children:t(a)}));return o(w,{children:e.split(/```\w*/).map(n)})}function Qi(e){let{enum:t,type:n,items:r,oneOf:i,properties:a,nullable:s}=oe(e),l=e.$ref??e.oneOf?.
find(({$ref:c})=>c)?.$ref,p=r?`list of ${Qi(r)}`:l&&(a||i)?io(l):n??"any";return`${t?.map(ie).join(" | ")??p}${s?" | null":""}`}function Jn({name:e,schema:t,note:n}){let{default:r,minimum:i,maximum:a,
description:s}=oe(t),l=a===void 0?i!==void 0&&`from ${i}`:`${i===void 0?"up":i} to ${a}`,p=[Qi(t),n,l,r!=null&&`default ${ie(r)}`];return o("div",{class:"term",children:[o("code",{children:e}),o("div",
{children:[o("span",{class:"dim",children:p.filter(Boolean).join(" \xB7 ")}),o(Uo,{text:s}),o(ea,{schema:t})]})]})}function ea({schema:e}){let{properties:t,required:n,oneOf:r,items:i,additionalProperties:a}=oe(
e),s=i??(typeof a=="object"&&!t?a:void 0);return s?o(ea,{schema:s}):!t&&!r?null:o(Pe,{label:t?"Fields":"One of",faults:[],children:[r?.map(l=>o(Jn,{name:ie(oe(l).properties?.type?.enum?.[0]??""),schema:l})),
Object.entries(t??{}).map(([l,p])=>o(Jn,{name:l,schema:p,note:n?.includes(l)?"required":void 0}))]})}function zs({method:e,path:t,operation:n}){let[r,i]=y(!1),a=Object.entries(n.responses).filter(([l])=>l!==
"default"),s=[...n.requestBody?[["Body",n.requestBody]]:[],...a];return o("details",{class:"route",onToggle:({currentTarget:l})=>i(l.open),children:[o("summary",{children:[o("b",{class:`method ${e}`,children:e.
toUpperCase()}),o("code",{children:t}),o("span",{class:"dim",children:n.summary})]}),r&&o("div",{class:"padded",children:[o(Uo,{text:n.description}),n.parameters?.map(({name:l,schema:p,description:c,...u})=>o(
Jn,{name:l,schema:{...p,description:c},note:`in the ${u.in}`})),s.map(([l,{content:p={},description:c}])=>{let[u,{schema:d={}}={}]=Object.entries(p)[0]??[];return o(Jn,{name:l,schema:u?{...d,description:c}:
{type:"no body",description:c},note:u})})]})]})}function ta(){let[e,t]=y(""),{info:n,paths:r}=Me.value,i=e.toLowerCase().split(/\s+/),a=Object.entries(r).flatMap(([l,p])=>Object.entries(p).map(([c,u])=>({
method:c,path:l,operation:u}))).filter(({method:l,path:p,operation:c})=>i.every(u=>`${l} ${p} ${c.summary}`.toLowerCase().includes(u))),s=({operation:l})=>l.tags?.[0]??"other";return o("div",{class:"p\
age reference",children:[o("div",{class:"line",children:[o("h2",{class:"grow",children:["API of Lamina ",n.version]}),o("input",{type:"search","aria-label":"Search routes",placeholder:"Search",onInput:({
currentTarget:l})=>t(l.value)}),o("a",{href:"openapi.yaml",children:"openapi.yaml"})]}),o("div",{class:"dim",children:o(Uo,{text:n.description})}),a.length===0&&o($,{title:"No route matches"}),[...new Set(
a.map(s))].map(l=>o("section",{class:"panel",children:[o("header",{children:o("h3",{children:D(l)})}),a.filter(p=>s(p)===l).map(p=>o(zs,{...p},p.method+p.path))]},l))]})}function na({reason:e}){let[t,n]=y(e);async function r(i){let a=i.get("token").trim();if(!/^[ -~]+$/.test(a))return n("A token has only ASCII characters.");try{await X(h("get","/v1/me",{},void 0,{Authorization:`\
Bearer ${a}`})),cn(a,i.has("remember"))}catch(s){let l=M.from(s);n(l.status===401?"The server does not know this token.":l.message)}}return o("main",{class:"sign-in",children:o("form",{class:"panel",onSubmit:i=>{
i.preventDefault(),r(new FormData(i.currentTarget))},children:[o("h1",{children:[o("img",{src:"console/icon.svg",alt:""})," Lamina"]}),o("label",{for:"token",children:"Token"}),o("input",{id:"token",name:"\
token",type:"password",autocomplete:"current-password",required:!0,autofocus:!0}),o(j,{children:t}),o("label",{class:"line",children:[o("input",{name:"remember",type:"checkbox"})," Stay signed in on t\
his computer"]}),o("button",{type:"submit",class:"primary",children:"Sign in"}),o("p",{class:"dim",children:["On the server, ",o("code",{children:"lamina token NAME --role operator"})," makes one."]})]})})}var Vs=new Intl.DateTimeFormat("en",{timeZoneName:"short"});function Gs(){let e=dn.value&&Date.now();return o("span",{class:"clock",children:[he(e)," ",o("small",{children:Vs.formatToParts(e).at(-1)?.
value})]})}function Ys(){let[e]=Jt.value;return o("header",{class:"bar",children:[o("h1",{children:[o("img",{src:"console/icon.svg",alt:""})," Lamina"]}),o("nav",{"aria-label":"Server",children:[o(vt,
{href:"#/",isCurrent:!e,shortcut:"0",children:"Overview"}),o(vt,{href:"#/media",isCurrent:e==="media",children:"Media"}),o(vt,{href:"#/api",isCurrent:e==="api",children:"API"})]}),o("span",{class:"gro\
w"}),o(Br,{}),we.value&&o(w,{children:[o(O,{class:"dim",children:[de.value?.name,de.value?.role].filter(Boolean).join(" \xB7 ")}),o("button",{type:"button",class:"quiet",onClick:()=>cn(null),children:"\
Sign out"})]}),o(Gs,{})]})}function Zs(){let e=so.value;return o("footer",{class:ot.value?"status refused":"status",children:[o("span",{class:"grow",role:"alert",children:ot.value}),ot.value&&o("butto\
n",{type:"button",class:"quiet",onClick:()=>ot.value=null,children:"Dismiss"}),e&&o(w,{children:[o("code",{class:"clipped dim",children:[e.method," ",e.path]}),o(gt,{call:()=>e})]})]})}function Qs(){let[
e,t,n]=Jt.value,[r]=dr();return r?o($,{title:"This view could not be shown",children:"What is on air is not affected. Reload the page."}):!ae.value||!Me.value?o($,{title:"Connecting\u2026"}):e==="chan\
nels"&&t?o(Ki,{name:t,view:n},t):e==="as-run"&&t?o(Vi,{name:t}):e==="media"?o(Gi,{}):e==="api"?o(ta,{}):o(Zi,{channels:ae.value})}function oa(){if(Ze.value!==null)return o(na,{reason:Ze.value});let e=se.
value;return o("div",{class:"app",children:[o(Ys,{}),o("main",{children:[e&&o("p",{class:"lost",role:"alert",children:[o("strong",{children:"No connection to the server"})," since ",he(e),". What you \
see is from before then. Trying again\u2026"]}),!e&&ae.value?.some(({status:t})=>t.alarms.includes("not_stored"))&&o("p",{class:"lost",role:"alert",children:[o("strong",{children:"The server cannot wr\
ite to its disk."})," Changes go on air, but a restart would lose them. They are stored as soon as there is room."]}),o("fieldset",{class:"view",disabled:e!==null,children:o(Qs,{},Jt.value.slice(0,2).
join("/"))})]}),o(Zs,{}),o(Ir,{})]})}Ar();Lr();for(let e of["dragover","drop"])addEventListener(e,t=>t.dataTransfer?.types.includes("Files")&&t.preventDefault());nr(o(oa,{}),document.body);
